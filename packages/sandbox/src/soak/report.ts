import { countBy } from 'lodash';
import type { Evidence } from './Evidence';
import { heapFloors } from './invariants';
import type { Ledger } from './Ledger';

export type SoakResult = {
  evidence: Evidence;
  ledger: Ledger;
  verdicts: Record<string, string[]>;
  seconds: number;
};

function table(title: string, tally: Iterable<[string, number]>): string[] {
  const rows = [...tally].sort(([a], [b]) => a.localeCompare(b));
  return [
    title,
    ...rows.map(([what, times]) => `${String(times).padStart(6)}  ${what}`),
    '',
  ];
}

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export function describeSoak(
  { evidence, ledger, verdicts, seconds }: SoakResult,
  options: { operations: number; clients: number; seed: number },
): string {
  const { operations, clients, seed } = options;
  const pulls = countBy(evidence.pulls, ({ number, state }) =>
    ledger.verdicts.has(number) || state !== 'closed'
      ? `pull requests ${state}`
      : 'duplicates that the portal closed',
  );
  const tasks = countBy([...evidence.tasks.values()], each => `tasks ${each}`);
  return [
    ...table('Operations', ledger.operations),
    ...table('Faults', ledger.faults),
    ...table('Asked again after', ledger.retries),
    ...table('In the end', [
      ...Object.entries({ ...pulls, ...tasks }),
      ['tasks recovered from a killed backend', ledger.recoveredTasks.size],
      ['clusters', evidence.registrations.size],
      ['entities', evidence.entities.size],
    ]),
    `Heap, MB: ${ledger.heaps.map(megabytes).join(' ')}`,
    `Its floor went from ${heapFloors(ledger.heaps).map(megabytes).join(' to ')}.`,
    '',
    ...Object.entries(verdicts).flatMap(([invariant, violations]) => [
      `${violations.length ? 'FAIL' : 'ok  '} ${invariant}`,
      ...violations.map(violation => `       ${violation}`),
    ]),
    '',
    `${ledger.done} operations in ${seconds} s. To repeat the choices:`,
    `npm run soak -- --operations ${operations} --clients ${clients} --seed ${seed}`,
  ].join('\n');
}
