import type { GitRepository } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

/** The branch that has the name of one of this branch's folders. No host says so when it refuses. */
export async function branchInTheWay(
  repository: GitRepository,
  branch: string,
): Promise<string | undefined> {
  for (const { index } of branch.matchAll(/\//g)) {
    if (await repository.headOf(branch.slice(0, index))) {
      return branch.slice(0, index);
    }
  }
  return undefined;
}
