import type { GitRepository } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';

// The commit says whose request it is, so this is known from the moment the
// branch exists, and is gone once a person commits to the file.

export function withRequester(message: string, requester: string): string {
  // Git reads trailers, such as Signed-off-by, only in the last paragraph.
  const gap = /\n(?:\n[\w-]+: .+)+$/.test(message) ? '\n' : '\n\n';
  return `${message}${gap}Requested-by: ${requester}\n`;
}

export function requesterIn(message: string | undefined): string | undefined {
  return message?.match(/^Requested-by: (.+)$/m)?.[1];
}

/** Whose request the last commit to a file was. */
export async function lastRequester(
  repository: GitRepository,
  commit: string,
  path: string,
): Promise<string | undefined> {
  const [last] = await repository.fileHistory(commit, path, 1);
  return requesterIn(last?.message);
}
