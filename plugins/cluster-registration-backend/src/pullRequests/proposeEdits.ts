import { sortBy } from 'lodash';
import type { Caller } from '../auth/Caller';
import { isBranchOf } from '../git/branchStem';
import type {
  Commit,
  GitHost,
  PullRequest,
  PullRequestText,
} from '../git/GitHost';
import { readFiles } from '../git/readFiles';
import { lastRequester } from '../git/requesterTrailer';
import type { Target } from '../registry/Target';
import { closeToReplace, replacedNote } from './closeToReplace';
import { closeTwinEdits } from './closeTwinEdits';
import { decorate } from './decorate';
import {
  mayMergeAutomatically,
  mergeAutomatically,
} from './mergeAutomatically';
import type { Outcome } from './Outcome';
import { proposeFiles, unlessTwinPossible } from './proposeFiles';

export type Edits = PullRequestText & {
  target: Target;
  caller: Caller;
  /** Names the intent, and the branch: requests with one stem want the same. */
  stem: string;
  /** Made from what the index last read. At least one. */
  files: Commit['files'];
};

async function holdsExactly(
  host: GitHost,
  commit: string,
  files: Commit['files'],
): Promise<boolean> {
  const found = await readFiles(
    host.repository,
    commit,
    files.map(({ path }) => path),
  );
  return files.every(({ path, content }) => {
    const bytes = found.get(path)?.bytes;
    return bytes && content !== undefined
      ? Buffer.from(content).equals(bytes)
      : !bytes && content === undefined;
  });
}

async function requesterOf(
  host: GitHost,
  commit: string,
  [{ path }]: Commit['files'],
): Promise<string | undefined> {
  return await lastRequester(host.repository, commit, path);
}

/**
 * Opens one pull request, of one commit, that adds, changes and deletes files.
 * A rerun finds it and leaves it as it is, so no commit on it is ever lost.
 * Answers nothing when Git has moved on, and the edits have to be made again.
 */
export async function proposeEdits(
  edits: Edits,
): Promise<Required<Outcome> | undefined> {
  const { target, caller, stem, title, body, files } = edits;
  const { config, repository } = target;
  const { host } = repository;
  const { draft, labels, reviewers } = config.pullRequests;
  const autoMerge = mayMergeAutomatically(target, caller);
  const isOurs = async (commit: string): Promise<boolean> =>
    (await requesterOf(host, commit, files)) === caller.name &&
    holdsExactly(host, commit, files);
  const merge = ({ branch }: PullRequest): Promise<string[]> =>
    mergeAutomatically(
      target,
      branch,
      files.map(({ path }) => path),
    );

  const listOpen = async (): Promise<PullRequest[]> =>
    sortBy(await host.pullRequests.listOpen(config.branch), 'number').filter(
      ({ branch, fromFork }) => !fromFork && isBranchOf(stem, branch),
    );
  const before = await listOpen();
  const [open] = before;
  if (open) {
    await closeTwinEdits(target, open.url, caller.name, before);
  }
  const conflicts =
    open && (await host.pullRequests.mergeabilityOf(open)) === 'conflict';
  const replaced = conflicts && (await closeToReplace(host, open, caller.name));
  if (conflicts && !replaced) {
    const problems = [
      `${open.url} conflicts with a later merge. Mend it, or close it and ask again.`,
    ];
    return {
      result: 'unchanged',
      url: open.url,
      number: open.number,
      problems,
    };
  }
  if (open && !replaced) {
    // The run that opened it may have died before it got this far.
    const problems =
      autoMerge && (await isOurs(open.headCommit)) ? await merge(open) : [];
    return {
      result: 'unchanged',
      url: open.url,
      number: open.number,
      problems,
    };
  }

  const text = { title, body, draft: draft && !autoMerge };
  const opened = await proposeFiles(
    { host, base: config.branch, files, text, requester: caller.name },
    stem,
    new Set(),
    async branch => {
      const head = await host.repository.headOf(branch);
      return head !== undefined && isOurs(head);
    },
  );
  if (!opened) {
    return undefined;
  }
  const { pull } = opened;
  // Gitea lets racing requests open several. The lowest number wins.
  const [first = pull] =
    (await listOpen().catch(unlessTwinPossible(opened))) ?? [];
  if (first.number < pull.number) {
    await host.pullRequests.close(pull.number);
    return undefined;
  }
  const problems = [
    ...(replaced ? [replacedNote(open)] : []),
    ...(await decorate(host.pullRequests, pull, { labels, reviewers })),
    ...(autoMerge ? await merge(pull) : []),
  ];
  await repository.refresh().catch(() => undefined);
  return { result: 'created', url: pull.url, number: pull.number, problems };
}
