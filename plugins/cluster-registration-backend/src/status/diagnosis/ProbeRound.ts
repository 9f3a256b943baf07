import type { Probe } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { memoize } from 'lodash';
import pLimit from 'p-limit';
import type { Answer, World } from '../../kubernetes/World';

const READS_AT_ONCE = 4;

/** Reads for the probes of many resources, and makes each read that they have in common once. */
export class ProbeRound {
  private readonly limit = pLimit(READS_AT_ONCE);
  private readonly readerOf = memoize((world: World) =>
    memoize(
      (read: Probe['read']): Promise<Answer> =>
        this.limit(() => world.read(read)),
      ({ source, path }) => `${source} ${path}`,
    ),
  );

  read(probes: Probe[], world: World): Promise<Answer[]> {
    return Promise.all(probes.map(({ read }) => this.readerOf(world)(read)));
  }
}
