import type { Caller } from '../auth/Caller';
import type { Target } from '../registry/Target';

export function mayMergeAutomatically(
  { config }: Target,
  { identity }: Caller,
): boolean {
  return config.pullRequests.autoMergeFor.some(
    subject => subject === identity.serviceSubject,
  );
}

/**
 * Hands a pull request to the host's own merge rules. Returns a sentence if that did not happen.
 *
 * @param ours - the paths that it may change
 */
export async function mergeAutomatically(
  { config, repository: { host } }: Target,
  branch: string,
  ours: string[],
): Promise<string[]> {
  try {
    const pull = await host.pullRequests.findByBranch(config.branch, branch);
    if (!pull?.open) {
      return [];
    }
    if (
      (await host.pullRequests.changedPaths(pull)).some(
        changed => !ours.includes(changed),
      )
    ) {
      return [
        'It is not merged automatically, as someone added other files to it.',
      ];
    }
    await host.pullRequests.enableAutoMerge(pull);
    return [];
  } catch (error) {
    return [`It is not merged automatically. ${(error as Error).message}`];
  }
}
