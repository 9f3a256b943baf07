import { ServiceUnavailableError } from '@backstage/errors';
import {
  type LiveClusterbookCluster,
  type ObservedSet,
  OPERATOR_PREFIX,
  describeUnread,
  isOutage,
  operatorLabels,
  selects,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetProfile } from '../../../registry/Registry';
import type { Services } from '../../../status/Services';

const AS_BOOLEAN = { yes: true, no: false, maybe: undefined };

/** What each ApplicationSet has made of a raw cluster. Nothing if it has no Secret of its own in an Argo CD that is read. */
export function observedSets(
  { metadata, spec, status }: LiveClusterbookCluster,
  served: TargetProfile,
  { argoCd }: Services<'argoCd'>,
): ObservedSet[] | undefined {
  const { namespaces } = served.target.argoCd;
  if (
    spec.existingSecretRef ||
    !status?.secretName ||
    !namespaces.includes(spec.argocdNamespace || 'argocd')
  ) {
    return undefined;
  }
  const {
    unread,
    sets,
    status: seen,
  } = argoCd.clusterNamed(served, metadata.name);
  if (unread && isOutage(unread)) {
    throw new ServiceUnavailableError(
      `What runs on ${metadata.name} is not known, as ${describeUnread(unread)}. Try again later.`,
    );
  }
  if (!seen) {
    return undefined;
  }
  const leaving = seen.components
    .flatMap(({ applications }) => applications)
    .concat(seen.otherApplications)
    .filter(({ state }) => state === 'Removing')
    .map(({ name }) => name);
  const operators = operatorLabels({
    ...status,
    clusterType: spec.clusterType,
  });
  return sets
    .filter(({ set }) => set.generators.length > 0)
    .map(({ set, applications }) => ({
      name: set.metadata.name,
      generated: applications.some(name => !leaving.includes(name)),
      selects: labels =>
        AS_BOOLEAN[
          selects(set, {
            labels: { ...operators, ...labels },
            foreignPrefix: OPERATOR_PREFIX,
          })
        ],
    }));
}
