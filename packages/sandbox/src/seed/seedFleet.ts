import { basename } from 'node:path';
import { inCheckout } from '../checkout';
import type { GiteaClient } from '../gitea/GiteaClient';
import { KINDS } from '../kubernetes/kinds';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import { parseManifests } from '../kubernetes/readManifests';
import { waitFor } from '../process/waitFor';
import { readFolder } from './readFolder';

/** The seeded cluster whose kubeconfig never arrives. */
export const WAITING_CLUSTER = 'fraud-scoring';

// Where the seeded clusters come to rest, if not at `Registered`.
const FINAL_REASONS: Record<string, string> = {
  [WAITING_CLUSTER]: 'WaitingForOperator',
  'gpu-lab': 'Provisioned',
  'legacy-reports': 'ExistingSecretNotFound',
};

function seedFiles(set: 'main' | 'proposed'): Record<string, string> {
  return readFolder(inCheckout('packages/sandbox/manifests/fleet', set));
}

/** Commits the seeded clusters, and has the bot propose the rest. */
export async function seedFleet(
  repo: string,
  person: GiteaClient,
  bot: GiteaClient,
): Promise<void> {
  await person.commitFiles(repo, {
    message: 'Register the first clusters',
    files: seedFiles('main'),
  });
  for (const [path, content] of Object.entries(seedFiles('proposed'))) {
    const name = basename(path, '.yaml');
    const title = `Register cluster ${name}`;
    const head = `register-${name}`;
    await bot.commitFiles(repo, {
      newBranch: head,
      message: title,
      files: { [path]: content },
    });
    await bot.openPullRequest(repo, {
      head,
      title,
      body: `Merge this, and watch the card of ${name} in the portal.`,
    });
  }
}

/** Resolves when each seeded cluster is in the state that it is meant to show. */
export async function waitForFleet(
  client: KubernetesClient,
  logDirectory: string,
): Promise<void> {
  const manifests = Object.entries(seedFiles('main'))
    .filter(([path]) => path.endsWith('.yaml'))
    .flatMap(([path, text]) => parseManifests(text, path));
  for (const manifest of manifests) {
    const { name } = manifest.metadata;
    const reason = FINAL_REASONS[name] ?? 'Registered';
    await waitFor(
      `the seeded cluster ${name} to reach ${reason}; the simulators log to ${logDirectory}`,
      async () => {
        const status = (await client.get(manifest))?.status;
        // A raw ClusterbookCluster has no reason of ours.
        return manifest.kind === KINDS.clusterbookCluster.kind
          ? Boolean(status?.ip)
          : status?.reason === reason;
      },
      { timeoutMs: 120_000, intervalMs: 200 },
    );
  }
}
