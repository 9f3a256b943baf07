import type { LoggerService } from '@backstage/backend-plugin-api';
import type {
  LiveResource,
  Profile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual } from 'lodash';
import type { Send } from '../../kubernetes/connect';
import { ResourceCache } from '../../kubernetes/ResourceCache';
import { startHeartbeat } from '../../kubernetes/startHeartbeat';
import { startWatches } from '../../kubernetes/startWatches';
import { nameKey } from '../nameKey';

type ClusterIndexOptions = {
  get: Send;
  logger: LoggerService;
  /** Gets the name keys of the served resources that changed. */
  onChange(keys: string[]): void;
  onRelatedChange(profile: string): void;
};

type Watched = {
  kinds: Pick<Profile, 'type' | 'related'> & { present: boolean };
  served: ResourceCache;
  related: ResourceCache[];
  stop(): Promise<unknown>;
};

/** What one management cluster holds of the served kinds. */
export class ClusterIndex {
  private readonly watched = new Map<string, Watched>();
  private readonly stopHeartbeat: () => void;
  private stopped = false;

  constructor(private readonly options: ClusterIndexOptions) {
    this.stopHeartbeat = startHeartbeat(options.get, () =>
      this.watched.forEach(({ served, related }) =>
        [served, ...related].forEach(cache => cache.interrupt()),
      ),
    );
  }

  /**
   * Starts to watch a profile's kinds, unless it does already.
   *
   * @param present - false if this cluster is to count as having none, unasked
   */
  serve({ id, type, related = [] }: Profile, present: boolean): void {
    const { get, logger, onChange, onRelatedChange } = this.options;
    const earlier = this.watched.get(id);
    const kinds = { type, related, present };
    if (isEqual(earlier?.kinds, kinds)) {
      return;
    }
    earlier?.stop();

    const report = (names: Iterable<string>): void =>
      onChange(Array.from(names, name => nameKey({ profile: id, name })));
    const served = new ResourceCache({ get, type, logger, onChange: report });
    const forRelated = { get, logger, onChange: () => onRelatedChange(id) };
    const relatedCaches = related.map(
      each => new ResourceCache({ ...each, ...forRelated }),
    );
    const caches = [served, ...relatedCaches];
    if (!present) {
      caches.forEach(cache => (cache.state = 'current'));
    }
    const stop = startWatches(signal =>
      present && !this.stopped ? caches.map(cache => cache.follow(signal)) : [],
    );
    this.watched.set(id, { kinds, served, related: relatedCaches, stop });
    if (earlier) {
      report(earlier.served.names());
    }
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.stopHeartbeat();
    await Promise.all([...this.watched.values()].map(each => each.stop()));
  }

  allServed(): ResourceCache[] {
    return [...this.watched.values()].map(({ served }) => served);
  }

  serves(profile: string): boolean {
    return this.watched.has(profile);
  }

  served(profile: string): ResourceCache {
    const watched = this.watched.get(profile);
    if (!watched) {
      throw new Error(`The profile '${profile}' is not served.`);
    }
    return watched.served;
  }

  /** Whether all of a profile's related kinds have been read. */
  hasReadRelated(profile: string): boolean {
    const related = this.watched.get(profile)?.related;
    return related?.every(cache => cache.state !== 'unread') ?? false;
  }

  /** Nothing until all of them have been read, so that "unknown" is not taken for "none". */
  related(profile: string): LiveResource[] | undefined {
    return this.hasReadRelated(profile)
      ? this.watched.get(profile)?.related.flatMap(cache => cache.all())
      : undefined;
  }
}
