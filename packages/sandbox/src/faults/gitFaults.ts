import { CLUSTER } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { refTo } from '../kubernetes/kinds';
import { waitFor } from '../process/waitFor';
import type { Fault } from './Fault';

const SKIP = '# +argocd:skip-file-rendering\n';
const CLUSTER_CRD = refTo(
  { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' },
  `${CLUSTER.plural}.${CLUSTER.group}`,
);

/** On the way from a pull request to the cluster. */
export const gitFaults: Record<string, Fault> = {
  'pull-request-conflict': {
    cause: 'its pull request adds a file that the base branch then adds too',
    async produce(stage) {
      const note = `notes/${stage.name}.txt`;
      await stage.propose({ [note]: 'Ours.\n' });
      await stage.commit.toBase({ [note]: 'Theirs.\n' });
      return () => stage.commit.toBase({ [note]: null });
    },
  },

  'pull-request-checks-failing': {
    cause: 'a check reports a failure on its pull request',
    async produce(stage) {
      const { gitea, state } = stage.sandbox;
      const { head } = await stage.propose();
      const report = (result: string): Promise<unknown> =>
        gitea.client.request(
          'POST',
          `/repos/${state.gitea.repo}/statuses/${head.sha}`,
          {
            context: 'validate',
            state: result,
          },
        );
      await report('failure');
      return () => report('success');
    },
  },

  'not-synced': {
    cause: 'its file has the comment that makes Argo CD pass over it',
    async produce(stage) {
      await stage.push(SKIP + stage.file());
      return () => stage.push(stage.file());
    },
  },

  'git-differs': {
    cause:
      'a change to its file has the comment that makes Argo CD pass over it',
    async produce(stage) {
      // A change by hand would be undone at once. These keep the XR while its file is passed over.
      const kept = {
        'argocd.argoproj.io/sync-options': 'Prune=false',
        'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
      };
      await stage.reach('Registered', { labels: { env: 'dev' } }, kept);
      const changed = stage.file({ labels: { env: 'prod' } }, kept);
      await stage.push(SKIP + changed);
      return () => stage.push(changed);
    },
  },

  'kind-not-installed': {
    cause: 'the API server stops serving `Cluster`, and one is merged',
    shared: true,
    async produce(stage) {
      const { kubernetes, sandbox } = stage;
      stage.type = CLUSTER;
      // It holds its whole folder back.
      stage.team = 'platform';
      // Deleting the CRD would look the same, but take every Cluster with it.
      async function serve(served: boolean): Promise<void> {
        const crd = await kubernetes.get<{ spec: { versions: object[] } }>(
          CLUSTER_CRD,
        );
        const versions = crd?.spec.versions.map(each => ({ ...each, served }));
        await kubernetes.patch(CLUSTER_CRD, { spec: { versions } });
        await waitFor(
          'the API server to take that in',
          async () =>
            served ===
            (await kubernetes.list(stage.xr).then(Boolean, () => false)),
        );
      }
      await serve(false);
      await stage.push(stage.file({ source: 'Vault' }));
      return async () => {
        await serve(true);
        // It has backed off by now.
        await sandbox.simulators.sync.stop();
        await sandbox.simulators.sync.start();
      };
    },
  },
};
