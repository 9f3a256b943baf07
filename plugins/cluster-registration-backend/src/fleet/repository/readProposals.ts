import { ServiceUnavailableError } from '@backstage/errors';
import type {
  Profile,
  Proposal,
  ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { chunk } from 'lodash';
import type { TargetConfig } from '../../config/readTargets';
import { readEach } from '../../git/files';
import type { GitHost, PullRequest } from '../../git/GitHost';
import { MAX_SINGLE_READS } from '../../git/HostRepository';
import { TooManyChanges } from '../../git/pullRequests';
import { requesterIn } from '../../git/requesterTrailer';
import { manifestsIn } from '../manifestsIn';
import { isParsed } from './paths';

export type Proposed = { ref: ResourceRef; proposal: Proposal };

export type Source = {
  target: TargetConfig;
  host: GitHost;
  profiles: Profile[];
};

// Anyone who can open a pull request decides how much there is to read, and each file can cost a call.
const LIMITS = {
  branch: { files: 1000, bytes: 16 * 1024 * 1024 },
  fork: { files: 100, bytes: 1024 * 1024 },
};
const MAX_REQUESTERS = 100;
const FILES_PER_BATCH = 30;

export function proposalsIn(
  { number, url, branch, openedAt }: PullRequest,
  { path, bytes }: { path: string; bytes: Uint8Array },
  committedFor: string | undefined,
  { target, profiles }: Source,
): Proposed[] {
  const found = manifestsIn(path, bytes, target, profiles);
  // The portal writes one resource to a file.
  const requester = found.length === 1 ? committedFor : undefined;
  return found.map(({ ref, manifest }) => ({
    ref,
    proposal: { number, url, branch, path, manifest, requester, openedAt },
  }));
}

/** The manifests that a pull request adds or changes. */
export async function readProposals(
  pull: PullRequest,
  source: Source,
): Promise<Proposed[]> {
  const { target, host } = source;
  const { url, headCommit, fromFork } = pull;
  if (!headCommit) {
    throw new ServiceUnavailableError(`${url} has no commit yet. Try again.`);
  }
  const limit = fromFork ? LIMITS.fork : LIMITS.branch;
  const paths = (await host.changedPaths(pull)).filter(path =>
    isParsed(path, target),
  );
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
    const [files, messages] = await Promise.all([
      host.readFiles(headCommit, batch, 'empty'),
      readEach(traced ? batch : [], path =>
        host.lastCommitMessage(headCommit, path),
      ),
    ]);
    for (const [path, { bytes }] of files) {
      size += bytes.length;
      if (size > limit.bytes) {
        throw new TooManyChanges(pull);
      }
      proposed.push(
        ...proposalsIn(
          pull,
          { path, bytes },
          requesterIn(messages.get(path)),
          source,
        ),
      );
    }
  }
  return proposed;
}
