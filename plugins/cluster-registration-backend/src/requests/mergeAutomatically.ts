import { findKustomization } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Target } from '../fleet/FleetIndex';

/** Hands a pull request to the host's own merge rules. Returns a sentence if that did not happen. */
export async function mergeAutomatically(
  { config, repository }: Target,
  branch: string,
  path: string,
): Promise<string[]> {
  const { host } = repository;
  const ours = [
    path,
    findKustomization(path, each => repository.hasFile(each))?.path,
  ];
  try {
    const pull = await host.findPullRequest(config.branch, branch);
    if (!pull?.open) {
      return [];
    }
    if (
      (await host.changedPaths(pull)).some(changed => !ours.includes(changed))
    ) {
      return [
        'It is not merged automatically, as someone added other files to it.',
      ];
    }
    await host.enableAutoMerge(pull);
    return [];
  } catch (error) {
    return [`It is not merged automatically. ${(error as Error).message}`];
  }
}
