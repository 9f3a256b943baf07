import type {
  PoolSize,
  PoolSource,
  PoolUsage,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { reasonOf } from '../../../reasonOf';
import type { Target } from '../../../registry/Target';

type SizesRead = PoolSize[] | PoolUsage['size'];

// However many pages are open, a pool's server is asked no more often.
const SHARED_FOR_MS = 5_000;

async function read(
  { sources }: Target,
  source: PoolSource,
): Promise<SizesRead> {
  const answer = await sources.read(source.read);
  try {
    return answer.outcome === 'answered' ? source.parse(answer.body) : answer;
  } catch (error) {
    return { outcome: 'failed', reason: reasonOf(error) };
  }
}

/** Asks the server that manages a pool how full it is. */
export class PoolSizes {
  private readonly reads = new Map<string, Promise<SizesRead>>();

  async of(
    name: string,
    target: Target,
    source: PoolSource | undefined,
  ): Promise<PoolUsage['size']> {
    if (!source) {
      return { outcome: 'not-configured' };
    }
    const key = JSON.stringify([target.config.id, source.read]);
    let pending = this.reads.get(key);
    if (!pending) {
      pending = read(target, source).finally(() =>
        setTimeout(() => this.reads.delete(key), SHARED_FOR_MS).unref(),
      );
      this.reads.set(key, pending);
    }
    const sizes = await pending;
    if (!Array.isArray(sizes)) {
      return sizes;
    }
    const size = sizes.find(each => each.name === name);
    return size
      ? { outcome: 'known', free: size.free, total: size.total }
      : { outcome: 'no-such-pool' };
  }
}
