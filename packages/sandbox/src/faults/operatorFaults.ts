import { KINDS, refTo } from '../kubernetes/kinds';
import { scaleOperator } from '../simulators/operator/scaleOperator';
import type { Fault } from './Fault';
import type { Stage } from './Stage';

async function awaitAddress(stage: Stage): Promise<() => Promise<void>> {
  await stage.push(stage.file({ network: { key: stage.pool } }));
  return () => {
    stage.sandbox.clusterbook.setPool(stage.pool);
    return stage.nudge(stage.clusterbookCluster);
  };
}

/** What the operator stumbles over. It reports only the last. */
export const operatorFaults: Record<string, Fault> = {
  'operator-not-running': {
    cause: 'the operator is scaled to zero',
    shared: true,
    async produce(stage) {
      const { operator } = stage.sandbox.simulators;
      await operator.stop();
      await scaleOperator(stage.kubernetes, 0);
      await stage.push(stage.file());
      return async () => {
        await scaleOperator(stage.kubernetes, 1);
        await operator.start();
      };
    },
  },

  'clusterbook-config-missing': {
    cause: 'its file names a `ClusterbookProviderConfig` that does not exist',
    async produce(stage) {
      stage.team = 'platform';
      await stage.push(stage.file({ network: { providerConfig: stage.name } }));
      return () =>
        stage.kubernetes.apply({
          ...refTo(KINDS.clusterbookProviderConfig, stage.name),
          spec: { apiURL: 'https://clusterbook.example.org' },
        });
    },
  },

  'pool-unknown': {
    cause: 'its file names a subnet that clusterbook does not know',
    produce: awaitAddress,
  },

  'pool-full': {
    cause: 'another cluster has the only address of its subnet',
    produce(stage) {
      stage.sandbox.clusterbook.setPool(stage.pool, 1);
      stage.sandbox.clusterbook.reserve(stage.pool, 'first-come');
      return awaitAddress(stage);
    },
  },

  'kubeconfig-missing': {
    cause: 'nobody supplies its kubeconfig',
    async produce(stage) {
      const { kubeconfigs } = stage.sandbox.simulators;
      kubeconfigs.withhold(stage.name);
      await stage.reach('WaitingForOperator');
      return () => kubeconfigs.supply(stage.name);
    },
  },

  'operator-failed': {
    cause:
      'its `ClusterbookCluster` gets a failure that the portal has never heard of',
    async produce(stage) {
      // While it has no kubeconfig, the operator leaves the status alone.
      const mend = await operatorFaults['kubeconfig-missing'].produce(stage);
      const failure = {
        type: 'Ready',
        status: 'False',
        reason: 'ZoneLocked',
        message: 'the DNS zone is locked for maintenance',
        lastTransitionTime: new Date().toISOString().replace(/\.\d+/, ''),
      };
      await stage.kubernetes.patchStatus(stage.clusterbookCluster, {
        conditions: [failure],
      });
      return mend;
    },
  },
};
