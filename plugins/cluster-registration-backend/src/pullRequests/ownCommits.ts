import { readFiles } from '../git/readFiles';
import { lastRequester } from '../git/requesterTrailer';
import type {
  PullRequestContent,
  PullRequestProposal,
} from './PullRequestProposal';
import { wordingOf } from './wording';

/** Whether a commit is the caller's, and has exactly the proposed files. */
export async function holdsContent(
  { target, caller, content }: PullRequestProposal,
  commit: string | undefined,
): Promise<boolean> {
  const { repository } = target.repository.host;
  const files = content?.files ?? [];
  const paths = files.map(({ path }) => path);
  if (
    !commit ||
    (await lastRequester(repository, commit, paths[0])) !== caller.name
  ) {
    return false;
  }
  const found = await readFiles(repository, commit, paths);
  return files.every(({ path, content: text }) => {
    const bytes = found.get(path)?.bytes;
    return bytes && text !== undefined
      ? Buffer.from(text).equals(bytes)
      : !bytes && text === undefined;
  });
}

/**
 * Replaces a new resource's manifest, the first of the files, on a branch where
 * its last commit is the caller's.
 *
 * @param beforeCommit - runs once that is certain
 */
export async function rewriteManifest(
  { target, caller }: PullRequestProposal,
  { title, files: [{ path, content = '' }] }: PullRequestContent,
  branch: string,
  beforeCommit?: () => Promise<void>,
): Promise<boolean> {
  const { repository } = target.repository.host;
  const head = await repository.headOf(branch);
  if (!head) {
    return false;
  }
  const [files, requester] = await Promise.all([
    readFiles(repository, head, [path]),
    lastRequester(repository, head, path),
  ]);
  const current = files.get(path);
  if (!current || requester !== caller.name) {
    return false;
  }
  await beforeCommit?.();
  // A host would make an empty commit of identical content.
  if (Buffer.from(content).equals(current.bytes)) {
    return true;
  }
  const result = await repository.commit({
    branch,
    message: wordingOf(target.config.pullRequests, title, caller.name).message,
    files: [{ path, content, replaces: current.blob }],
  });
  return result === 'committed';
}
