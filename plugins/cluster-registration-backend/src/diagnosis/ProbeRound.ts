import type {
  Observations,
  Probe,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { memoize } from 'lodash';
import pLimit from 'p-limit';
import type { Answer, World } from '../world/World';

const READS_AT_ONCE = 4;

/** Runs the probes of many resources, and makes each read that they have in common once. */
export class ProbeRound {
  private readonly limit = pLimit(READS_AT_ONCE);
  private readonly readerOf = memoize((world: World) =>
    memoize(
      (read: Probe['read']): Promise<Answer> =>
        this.limit(() => world.read(read)),
      ({ source, path }) => `${source} ${path}`,
    ),
  );

  async run(probes: Probe[], world: World): Promise<Observations> {
    const answers = await Promise.all(
      probes.map(({ read }) => this.readerOf(world)(read)),
    );
    const seen: Observations = {};
    for (const [index, answer] of answers.entries()) {
      try {
        if (answer.outcome === 'answered') {
          Object.assign(seen, probes[index].observe(answer.body));
        }
      } catch {
        // An answer of another shape tells as little as none.
      }
    }
    return seen;
  }
}
