import {
  apiVersionOf,
  CLUSTER_REGISTRATION,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { PullRequest } from '../gitea/GiteaClient';
import { KINDS } from '../kubernetes/kinds';
import type { Kind } from '../kubernetes/types';
import { findProgram } from '../process/findProgram';
import { Teardown } from '../process/Teardown';
import { temporaryFolder } from '../process/temporaryFolder';
import type { Sandbox } from '../Sandbox';
import type { GitEvidence, LiveEvidence, PullEvidence } from './Evidence';
import { PREFIX } from './Ledger';
import { readEntities } from './observers';
import type { PortalUser } from './PortalUser';

/** Reads a clone, so that it rests on Git's own objects. */
export async function gatherGit({
  gitea,
  state,
}: Sandbox): Promise<GitEvidence> {
  const { repo } = state.gitea;
  const teardown = new Teardown();
  try {
    const cwd = await temporaryFolder('clone', teardown);
    const git = async (...args: string[]): Promise<string> =>
      (await promisify(execFile)(findProgram('git'), args, { cwd })).stdout;
    await git('clone', '--quiet', `${gitea.url}/${repo}.git`, '.');

    const pulls: PullEvidence[] = [];
    const all = await gitea.client.listPullRequests(repo, 'all');
    for (const pull of all.filter(({ head }) => head.ref.includes(PREFIX))) {
      const { merge_base: base, head } = pull as PullRequest & {
        merge_base: string;
      };
      const range = `${base}..origin/${head.ref}`;
      const patches = await git('log', '--patch', '--format=commit %H', range);
      pulls.push({
        number: pull.number,
        state: pull.merged ? 'merged' : pull.state,
        branch: head.ref,
        commits: patches.match(/(?<=^commit )\w+$/gm) ?? [],
        patches,
        diff: await git('diff', range),
      });
    }

    const files = new Map<string, string>();
    const listing = await git('ls-files', '*.yaml');
    for (const path of listing.split('\n').filter(Boolean)) {
      files.set(path, await readFile(join(cwd, path), 'utf8'));
    }
    return { pulls, files };
  } finally {
    await teardown.run();
  }
}

export async function gatherLive(
  { kubernetes, clusterbook }: Sandbox,
  user: PortalUser,
): Promise<LiveEvidence> {
  const addressesOf = async (
    kind: Kind,
  ): Promise<Map<string, string | undefined>> => {
    const all = await kubernetes.client.list<{
      metadata: { name: string };
      status?: { ip?: string };
    }>(kind);
    return new Map(all.map(each => [each.metadata.name, each.status?.ip]));
  };
  const { tasks } = await user.read<{
    tasks: { id: string; status: string }[];
  }>('/scaffolder/v2/tasks');
  return {
    registrations: await addressesOf({
      apiVersion: apiVersionOf(CLUSTER_REGISTRATION),
      kind: CLUSTER_REGISTRATION.kind,
    }),
    clusterbookClusters: await addressesOf(KINDS.clusterbookCluster),
    clusterbook: new Map(
      clusterbook.usage().flatMap(({ holders }) => [...holders]),
    ),
    entities: new Set((await readEntities(user)).keys()),
    tasks: new Map(tasks.map(({ id, status }) => [id, status])),
  };
}
