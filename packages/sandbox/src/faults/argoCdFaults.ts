import type { Trouble } from '../argoCd/Trouble';
import type { Fault } from './Fault';
import { Stage } from './Stage';

const KYVERNO = 'security.kyverno';
const WITH_KYVERNO = { platform: { security: { kyverno: true } } };

function troubleOf({ sandbox }: Stage): Trouble {
  if (!sandbox.argoCd) {
    throw new Error('This fault needs a sandbox with Argo CD.');
  }
  return sandbox.argoCd.trouble;
}

/** Sets the trouble up, and then merges the cluster. */
function fromTheStart(
  cause: string,
  make: (trouble: Trouble, cluster: string) => ReturnType<Fault['produce']>,
): Fault {
  return {
    cause,
    async produce(stage) {
      const mend = await make(troubleOf(stage), stage.name);
      await stage.push(stage.file(WITH_KYVERNO));
      return mend;
    },
  };
}

/** What the real Argo CD runs into. */
export const argoCdFaults: Record<string, Fault> = {
  'cluster-unreachable': fromTheStart(
    'the port of its API server is closed',
    (trouble, cluster) => trouble.cutOff(cluster),
  ),

  'cluster-credentials-refused': fromTheStart(
    'its API server does not know the token that Argo CD has',
    (trouble, cluster) => trouble.refuseCredentials(cluster),
  ),

  'component-sync-failed': fromTheStart(
    'an immutable `ConfigMap` is in the way of its Kyverno',
    (trouble, cluster) => trouble.failSync(cluster, KYVERNO),
  ),

  'component-degraded': {
    cause: 'its Kyverno reports that it is unwell',
    async produce(stage) {
      const trouble = troubleOf(stage);
      await stage.push(stage.file(WITH_KYVERNO));
      return trouble.degrade(stage.name, KYVERNO);
    },
  },

  'component-not-selected': {
    cause: 'it asks for Dapr, whose `ApplicationSet` is deleted',
    shared: true,
    async produce(stage) {
      const mend = await troubleOf(stage).removeSet('cicd.dapr');
      await stage.push(stage.file({ platform: { cicd: { dapr: true } } }));
      return mend;
    },
  },

  'argocd-project-missing': {
    cause: 'its file turns `autoProject` off, and nobody makes its project',
    async produce(stage) {
      await stage.push(stage.file({ ...WITH_KYVERNO, autoProject: false }));
      return () => stage.push(stage.file(WITH_KYVERNO));
    },
  },

  'argocd-project-forbids': {
    cause: 'it is taken out of its project’s destinations',
    async produce(stage) {
      const trouble = troubleOf(stage);
      await stage.push(stage.file(WITH_KYVERNO));
      return trouble.forbid(stage.name);
    },
  },

  'file-in-the-way': {
    cause: 'another cluster’s file in its folder gets an unknown field',
    shared: true,
    async produce(stage) {
      const { sandbox, pool, commit } = stage;
      const other = new Stage(sandbox, `${stage.name}-typo`, pool, commit);
      // Argo CD passes over a new file that is refused. One that it cannot compare stops the folder.
      await other.reach('Registered');
      await commit.toBase({
        [other.path]: other.file({ typo: true }),
        [stage.path]: stage.file(),
      });
      return () => other.push(other.file());
    },
  },
};
