import type { Probe } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { memoize } from 'lodash';
import pLimit from 'p-limit';
import type { Answer, Sources } from '../../kubernetes/Sources';

const READS_AT_ONCE = 4;

/** Reads for the probes of many resources, and makes each read that they have in common once. */
export class ProbeRound {
  private readonly limit = pLimit(READS_AT_ONCE);
  private readonly readerOf = memoize((sources: Sources) =>
    memoize(
      (read: Probe['read']): Promise<Answer> =>
        this.limit(() => sources.read(read)),
      ({ source, path }) => `${source} ${path}`,
    ),
  );

  read(probes: Probe[], sources: Sources): Promise<Answer[]> {
    return Promise.all(probes.map(({ read }) => this.readerOf(sources)(read)));
  }
}
