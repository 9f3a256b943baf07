import type { PullRequest } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { takeWhile } from 'lodash';
import { withoutPrefix } from '../../git/branchNames';
import { requesterIn } from '../../git/requesterTrailer';
import type { RepositoryContext } from './files/RepositoryContext';

/** The history of a pull request that the portal opened. */
export type OwnBranch = {
  /** The last commit of the base branch that it took in. */
  forkPoint: string;
  /** Whether the base branch no longer has that commit, as after a force-push. */
  stranded: boolean;
  requester: string;
  /** Whether a person has committed to it. */
  edited: boolean;
  /** What it changes, without what it inherits from commits that the base branch lost. */
  paths: string[];
};

const EDITING_FLOWS = ['change', 'decommission', 'import'];

function firstSegment(
  { branch }: PullRequest,
  { target }: RepositoryContext,
): string {
  return withoutPrefix(target, branch).split('/')[0];
}

/** People choose such names too, so this alone proves nothing. */
export function isNamedLikeOurs(
  pull: PullRequest,
  context: RepositoryContext,
): boolean {
  const creating = context.profiles.flatMap(({ id, nameScopes }) => [
    id,
    ...nameScopes,
  ]);
  return (
    !pull.fromFork &&
    [...EDITING_FLOWS, ...creating].includes(firstSegment(pull, context))
  );
}

/** Answers nothing for a pull request that the portal did not begin. */
export async function readOwnBranch(
  pull: PullRequest,
  context: RepositoryContext,
): Promise<OwnBranch | undefined> {
  const { host, target } = context;
  if (!isNamedLikeOurs(pull, context)) {
    return undefined;
  }
  // By name, as a commit that we read earlier may be older than the pull request.
  const commits = await host.repository.commitsBeyond(
    target.branch,
    pull.headCommit,
  );
  const byId = new Map(commits.map(commit => [commit.id, commit]));
  const line: typeof commits = [];
  for (let at = byId.get(pull.headCommit); at; at = byId.get(at.parents[0])) {
    line.push(at);
  }

  // What the base branch lost may have our trailer too. Only a new resource gets several commits, all alike.
  const [last, ...earlier] = line.filter(({ message }) => requesterIn(message));
  if (!last) {
    return undefined;
  }
  const isEdit = EDITING_FLOWS.includes(firstSegment(pull, context));
  const updates = isEdit
    ? []
    : takeWhile(earlier, ({ message }) => message === last.message);
  const own = new Set([updates.at(-1) ?? last]);
  // A set visits what is added to it on the way.
  for (const { id } of own) {
    commits
      .filter(({ parents }) => parents.includes(id))
      .forEach(child => own.add(child));
  }
  const forkPoint = line
    .flatMap(({ parents }) => parents)
    .find(id => !own.has(byId.get(id)!));
  if (!forkPoint) {
    return undefined;
  }
  return {
    forkPoint,
    stranded: own.size < commits.length,
    requester: requesterIn(last.message)!,
    edited: [...own].some(
      ({ parents, message }) => parents.length < 2 && !requesterIn(message),
    ),
    paths: await host.pullRequests.changedPaths({
      ...pull,
      baseCommit: forkPoint,
    }),
  };
}
