import { ServiceUnavailableError } from '@backstage/errors';
import type {
  Proposal,
  ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type {
  GitFile,
  PullRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { chunk } from 'lodash';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { creationBranchName, isBranchOf } from '../../git/branchNames';
import { readEach } from '../../git/files';
import { TooManyChanges } from '../../git/pullRequests';
import { MAX_SINGLE_READS, readFiles } from '../../git/readFiles';
import { lastRequester } from '../../git/requesterTrailer';
import { applyTools } from './files/applyTools';
import { manifestsIn } from './files/manifestsIn';
import type { ToolFiles } from './files/readToolFiles';
import type { RepositoryContext } from './files/RepositoryContext';
import { isParsed } from './paths';
import { type OwnBranch, readOwnBranch } from './readOwnBranch';

export type Proposed = {
  ref: ResourceRef;
  proposal: Proposal;
  /** Set if only the path says whose file it is. */
  presumed?: true;
};

/** The tools are those of the base branch. */
export type ProposalSource = RepositoryContext & { tools: ToolFiles };

// Anyone who can open a pull request decides how much there is to read, and each file can cost a call.
const LIMITS = {
  branch: { files: 1000, bytes: 16 * 1024 * 1024 },
  fork: { files: 100, bytes: 1024 * 1024 },
};
const MAX_REQUESTERS = 100;
const FILES_PER_BATCH = 30;

export function proposalsIn(
  { number, url, branch, openedAt }: PullRequest,
  { path, ...file }: Omit<GitFile, 'blob'> & { path: string },
  committedFor: string | undefined,
  source: ProposalSource,
): Proposed[] {
  const { target, profiles, tools } = source;
  const content = applyTools(path, manifestsIn(path, file, source), tools);
  const found = content.manifests.filter(
    ({ inferredFrom }) => !inferredFrom || content.fault,
  );
  // The portal writes one resource to a file.
  const requester =
    found.length === 1 && !content.fault ? committedFor : undefined;
  // Where the text names nothing, the branch of a request still does.
  const requested = found.every(({ inferredFrom }) => inferredFrom)
    ? found.find(({ ref }) => {
        const profile = profiles.find(({ id }) => id === ref.profile)!;
        return (
          Boolean(ref.namespace) === profile.type.namespaced &&
          isBranchOf(target, creationBranchName(ref, profile), branch)
        );
      })
    : undefined;
  const link = { number, url, branch, path, requester, openedAt };
  return found.map(each => {
    const { ref, manifest, transformed, fault, inferredFrom } = each;
    return {
      ref,
      proposal: {
        ...link,
        manifest,
        ...(transformed && { transformed }),
        ...(fault && { fault }),
      },
      ...(inferredFrom && each !== requested && { presumed: true as const }),
    };
  });
}

/** The manifests that a pull request adds or changes, and its history if it is the portal's. */
export async function readProposals(
  pull: PullRequest,
  source: ProposalSource,
): Promise<{ proposed: Proposed[]; own?: OwnBranch }> {
  const { target, host } = source;
  const { url, headCommit, fromFork } = pull;
  if (!headCommit) {
    throw new ServiceUnavailableError(`${url} has no commit yet. Try again.`);
  }
  const limit = fromFork ? LIMITS.fork : LIMITS.branch;
  const own = await readOwnBranch(pull, source);
  const changed =
    own?.paths ?? (await host.pullRequests.changedPaths(pull, target.folder));
  const paths = changed.filter(path => isParsed(path, target));
  if (paths.length > limit.files) {
    throw new TooManyChanges(pull);
  }

  // The portal never writes in a fork, where anyone could claim to be the requester.
  const traced = !fromFork && paths.length <= MAX_REQUESTERS;
  const proposed: Proposed[] = [];
  let size = 0;
  // Small batches stop early at the limit, but many files come cheaper at once.
  const batchSize =
    paths.length > MAX_SINGLE_READS ? paths.length : FILES_PER_BATCH;
  for (const batch of chunk(paths, batchSize)) {
    const [files, requesters] = await Promise.all([
      readFiles(host.repository, headCommit, batch, 'empty'),
      readEach(traced ? batch : [], path =>
        lastRequester(host.repository, headCommit, path),
      ),
    ]);
    for (const [path, file] of files) {
      size += file.bytes.length;
      if (size > limit.bytes) {
        throw new TooManyChanges(pull);
      }
      proposed.push(
        ...proposalsIn(pull, { path, ...file }, requesters.get(path), source),
      );
      await yieldTurn();
    }
  }
  return { proposed, own };
}
