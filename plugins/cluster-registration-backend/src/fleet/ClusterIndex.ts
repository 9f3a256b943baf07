import type { LoggerService } from '@backstage/backend-plugin-api';
import type {
  LiveResource,
  Profile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { Send } from '../kubernetes/connect';
import { ResourceCache } from '../kubernetes/ResourceCache';

/** What one management cluster holds of the served kinds. */
export class ClusterIndex {
  private readonly caches = new Map<
    string,
    { served: ResourceCache; related: ResourceCache[] }
  >();

  constructor(
    get: Send,
    profiles: Profile[],
    logger: LoggerService,
    onChange: () => void,
  ) {
    for (const { id, type, related = [] } of profiles) {
      this.caches.set(id, {
        served: new ResourceCache({ get, type, logger, onChange }),
        related: related.map(
          each => new ResourceCache({ get, logger, ...each }),
        ),
      });
    }
  }

  /** Resolves once the signal aborts. */
  async follow(signal: AbortSignal): Promise<void> {
    const caches = [...this.caches.values()].flatMap(({ served, related }) => [
      served,
      ...related,
    ]);
    await Promise.all(caches.map(cache => cache.follow(signal)));
  }

  served(profile: string): ResourceCache {
    return this.cachesOf(profile).served;
  }

  /** Nothing until all of them have been read, so that "unknown" is not taken for "none". */
  related(profile: string): LiveResource[] | undefined {
    const { related } = this.cachesOf(profile);
    return related.some(cache => cache.state === 'unread')
      ? undefined
      : related.flatMap(cache => cache.all());
  }

  private cachesOf(profile: string): {
    served: ResourceCache;
    related: ResourceCache[];
  } {
    const caches = this.caches.get(profile);
    if (!caches) {
      throw new Error(`The profile '${profile}' is not served.`);
    }
    return caches;
  }
}
