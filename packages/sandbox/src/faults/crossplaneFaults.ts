import {
  type Condition,
  REGISTRATION_OWNER_ANNOTATION,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { withConditions } from '../controller/status';
import { KINDS, refTo } from '../kubernetes/kinds';
import { hasStatus } from '../kubernetes/KubernetesError';
import type { ResourceRef } from '../kubernetes/types';
import { waitFor } from '../process/waitFor';
import type { Fault } from './Fault';
import type { Stage } from './Stage';

const ADMISSION = 'admissionregistration.k8s.io/v1';

function rawCluster({
  clusterbookCluster,
  name,
}: Stage): ResourceRef & { spec: object } {
  return {
    ...clusterbookCluster,
    spec: {
      clusterName: name,
      skipReservation: true,
      preserveKubeconfigServer: true,
      kubeconfigSecretRef: { name, namespace: 'argocd' },
    },
  };
}

/** Tries again if a controller writes at the same moment. */
function setCondition(
  { kubernetes, xr }: Stage,
  condition: Condition,
): Promise<unknown> {
  return waitFor(`the condition ${condition.type} to be written`, async () => {
    const found = await kubernetes.get(xr);
    const conditions = withConditions(found?.status?.conditions, [condition]);
    return (
      found && kubernetes.replaceStatus(found, { ...found.status, conditions })
    );
  });
}

/** Between the XR and its ClusterbookCluster. */
export const crossplaneFaults: Record<string, Fault> = {
  'composition-missing': {
    cause: 'its file names a Composition that does not exist',
    async produce(stage) {
      stage.team = 'platform';
      const compositionRef = { name: 'not-installed' };
      await stage.push(stage.file({ crossplane: { compositionRef } }));
      return () => stage.push(stage.file());
    },
  },

  'provider-config-missing': {
    cause: 'its file names a `ClusterProviderConfig` that does not exist',
    async produce(stage) {
      stage.team = 'platform';
      await stage.push(stage.file({ providerConfigRef: stage.name }));
      return () =>
        stage.kubernetes.apply({
          ...refTo(KINDS.clusterProviderConfig, stage.name),
          spec: { credentials: { source: 'InjectedIdentity' } },
        });
    },
  },

  'object-rejected': {
    cause: 'an admission policy refuses its `ClusterbookCluster`',
    async produce(stage) {
      const { kubernetes, name } = stage;
      const [policy, binding] = ['', 'Binding'].map(suffix =>
        refTo(
          { apiVersion: ADMISSION, kind: `ValidatingAdmissionPolicy${suffix}` },
          name,
        ),
      );
      const untilRefused = (wanted: boolean): Promise<unknown> =>
        waitFor('the admission policy to be taken in', async () => {
          const refused = await kubernetes
            .apply(rawCluster(stage), { dryRun: true })
            .then(
              () => false,
              error => hasStatus(error, 422) && /freeze/.test(error.message),
            );
          return refused === wanted;
        });
      const rule = {
        apiGroups: ['*'],
        apiVersions: ['*'],
        operations: ['CREATE'],
        resources: ['clusterbookclusters'],
        resourceNames: [name],
      };
      await kubernetes.apply({
        ...policy,
        spec: {
          matchConstraints: { resourceRules: [rule] },
          validations: [
            {
              expression: 'false',
              message: 'No new clusters during the freeze.',
            },
          ],
        },
      });
      await kubernetes.apply({
        ...binding,
        spec: { policyName: name, validationActions: ['Deny'] },
      });
      await untilRefused(true);
      await stage.push(stage.file());
      return async () => {
        await kubernetes.delete(binding);
        await kubernetes.delete(policy);
        await untilRefused(false);
        await stage.nudge(stage.object);
      };
    },
  },

  'owned-by-other': {
    cause: 'a `ClusterbookCluster` of its name belongs to another team’s XR',
    async produce(stage) {
      const theirs = rawCluster(stage);
      const annotations = {
        [REGISTRATION_OWNER_ANNOTATION]: `team-platform/${stage.name}`,
      };
      const metadata = { ...theirs.metadata, annotations };
      await stage.kubernetes.apply({ ...theirs, metadata });
      await stage.push(stage.file());
      return () => stage.kubernetes.delete(stage.clusterbookCluster);
    },
  },

  paused: {
    cause: 'somebody pauses its XR',
    async produce(stage) {
      const pause = (value: string | null): Promise<unknown> =>
        stage.kubernetes.patch(stage.xr, {
          metadata: { annotations: { 'crossplane.io/paused': value } },
        });
      await stage.reach('Registered');
      await pause('true');
      return () => pause(null);
    },
  },

  'deletion-stuck': {
    cause:
      'its file is removed while its XR has a finalizer that nothing serves',
    async produce(stage) {
      const { kubernetes, xr } = stage;
      const hold = (finalizers: string[]): Promise<unknown> =>
        kubernetes.apply(
          { ...xr, metadata: { ...xr.metadata, finalizers } } as ResourceRef,
          { fieldManager: 'backup' },
        );
      await stage.reach('Registered', {
        managementPolicies: ['Observe', 'Create', 'Update', 'Delete'],
      });
      await hold(['example.org/backup']);
      await stage.push(null);
      return () => hold([]);
    },
  },

  throttled: {
    cause: 'its XR gets the condition that Crossplane’s circuit breaker sets',
    async produce(stage) {
      const type = 'Responsive';
      await stage.reach('Registered');
      await setCondition(stage, {
        type,
        status: 'False',
        reason: 'WatchCircuitOpen',
        message: `Too many watch events from Object/${stage.object.metadata.name}.`,
      });
      return () =>
        setCondition(stage, {
          type,
          status: 'True',
          reason: 'WatchCircuitClosed',
        });
    },
  },
};
