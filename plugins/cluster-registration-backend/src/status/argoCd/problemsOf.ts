import {
  type ArgoCdStatus,
  type Patience,
  argoCdDiagnoses,
  componentNotRemoved,
  someNames,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { minBy } from 'lodash';
import type { Concern } from './describeTree';

type Timed = { id: string; title: string; concern: Concern; since: number };

/**
 * For each cause, the components that have had it for longer than its patience, or else
 * the one that will first. `deadlines` are when another joins them.
 */
export function problemsOf(
  all: Timed[],
  patience: Patience,
  now: number,
): { problems: ArgoCdStatus['problems']; deadlines: number[] } {
  const problems: ArgoCdStatus['problems'] = {};
  const deadlines: number[] = [];
  for (const { problem, after = 'retry' } of [
    ...argoCdDiagnoses,
    componentNotRemoved,
  ]) {
    const dueAt = ({ since }: Timed): number => since + patience[after] * 1000;
    const having = all.filter(({ concern }) => concern.cause === problem);
    const first = minBy(having, 'since');
    if (first) {
      const due = having.filter(each => each === first || dueAt(each) <= now);
      deadlines.push(...having.filter(each => !due.includes(each)).map(dueAt));
      problems[problem] = {
        components: due.map(({ id }) => id).filter(Boolean),
        title: someNames(due.map(({ title }) => title)),
        application: first.concern.application,
        message: first.concern.message,
        since: new Date(first.since).toISOString(),
      };
    }
  }
  return { problems: all.length ? problems : undefined, deadlines };
}
