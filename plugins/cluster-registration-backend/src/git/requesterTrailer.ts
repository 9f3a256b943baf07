import type { GitRepository } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { isEqual } from 'lodash';
import { readFiles } from './readFiles';

// Each costs a call. Only those count where both sides changed the file.
const MAX_UPDATES = 30;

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

/** The lines that a file lost and gained between two commits, wherever they stand. */
async function editBetween(
  repository: GitRepository,
  path: string,
  ...commits: [from: string, to: string]
): Promise<string[][]> {
  const [before, after] = await Promise.all(
    commits.map(async commit => {
      const file = (await readFiles(repository, commit, [path], 'empty')).get(
        path,
      );
      const text = Buffer.from(file?.bytes ?? []).toString('latin1');
      return file ? (text || file.blob).split('\n') : [];
    }),
  );
  const surplus = (lines: string[], others: string[]): string[] => {
    const left = new Map<string, number>();
    others.forEach(line => left.set(line, (left.get(line) ?? 0) + 1));
    return lines
      .filter(line => left.set(line, (left.get(line) ?? 0) - 1).get(line)! < 0)
      .sort();
  };
  return [surplus(before, after), surplus(after, before)];
}

/**
 * Whose request the last commit to a file was. A merge of the base branch into
 * ours is nobody's edit, as long as the file then differs from the base by just what we changed.
 */
export async function lastRequester(
  repository: GitRepository,
  commit: string,
  path: string,
): Promise<string | undefined> {
  const [last] = await repository.fileHistory(commit, path, 1);
  let own = last;
  for (
    let count = 0;
    own?.parents.length === 2 && count < MAX_UPDATES;
    count++
  ) {
    [own] = await repository.fileHistory(own.parents[0], path, 1);
  }
  const requester = requesterIn(own?.message);
  if (!requester || own === last) {
    return requester;
  }
  const [committed, merged] = await Promise.all([
    editBetween(repository, path, own.parents[0] ?? own.id, own.id),
    editBetween(repository, path, last.parents[1], last.id),
  ]);
  return isEqual(committed, merged) ? requester : undefined;
}
