import type {
  FleetEntry,
  Manifest,
  Origin,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { pick } from 'lodash';
import type { RepositoryIndex } from '../../indexes/repository/RepositoryIndex';
import type { ResourceHistory } from '../history/ResourceHistory';

const RETRY_MS = 60_000;

const askedAt = new WeakMap<Manifest, number>();

/** Never waits for Git, lest a status hang with it: the first call asks, and a later one has the answer. */
export function originOf(
  entry: FleetEntry,
  repository: RepositoryIndex,
  history: ResourceHistory,
): Origin | undefined {
  const { merged, proposals } = entry;
  if (!merged) {
    const [proposal] = proposals;
    return (
      proposal && {
        pullRequest: pick(proposal, 'number', 'url'),
        openedAt: proposal.openedAt,
      }
    );
  }
  const known = history.knownTimeline(entry);
  const rested = Date.now() - (askedAt.get(merged.manifest) ?? 0) > RETRY_MS;
  if (!known && rested && repository.state === 'current') {
    askedAt.set(merged.manifest, Date.now());
    // The timeline then lacks its first times, and the history says why.
    history.timeline(entry).catch(() => undefined);
  }
  const { at, pullRequest } = known?.added ?? {};
  return (
    known?.added && {
      pullRequest: pullRequest && pick(pullRequest, 'number', 'url'),
      openedAt: pullRequest?.openedAt,
      mergedAt: at,
    }
  );
}
