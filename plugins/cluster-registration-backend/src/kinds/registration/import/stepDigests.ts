import { digestOf } from '../../../digestOf';
import type { PlannedImport } from './planImport';

/** One for each cluster whose step is due, so that a run which took only some of them can be repeated. */
export function stepDigests(planned: PlannedImport[]): string[] {
  return planned.flatMap(({ item: { name, handOver, file } }) =>
    handOver?.turn === 'portal' ? digestOf([name, handOver.step, file]) : [],
  );
}
