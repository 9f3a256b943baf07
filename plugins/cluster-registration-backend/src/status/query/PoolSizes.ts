import type {
  PoolSize,
  PoolSource,
  PoolUsage,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { reasonOf } from '../../reasonOf';
import type { Target } from '../../registry/Target';

type Reading = PoolSize[] | PoolUsage['size'];

// However many pages are open, the keeper of the pools is asked no more often.
const SHARED_FOR_MS = 5_000;

async function read({ sources }: Target, source: PoolSource): Promise<Reading> {
  const answer = await sources.read(source.read);
  try {
    return answer.outcome === 'answered' ? source.parse(answer.body) : answer;
  } catch (error) {
    return { outcome: 'failed', reason: reasonOf(error) };
  }
}

/** Asks whoever keeps a pool how full it is. */
export class PoolSizes {
  private readonly readings = new Map<string, Promise<Reading>>();

  async of(
    name: string,
    target: Target,
    source: PoolSource | undefined,
  ): Promise<PoolUsage['size']> {
    if (!source) {
      return { outcome: 'not-configured' };
    }
    const key = JSON.stringify([target.config.id, source.read]);
    let reading = this.readings.get(key);
    if (!reading) {
      reading = read(target, source).finally(() =>
        setTimeout(() => this.readings.delete(key), SHARED_FOR_MS).unref(),
      );
      this.readings.set(key, reading);
    }
    const sizes = await reading;
    if (!Array.isArray(sizes)) {
      return sizes;
    }
    const size = sizes.find(each => each.name === name);
    return size
      ? { outcome: 'known', free: size.free, total: size.total }
      : { outcome: 'no-such-pool' };
  }
}
