export function median(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function p95(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.ceil(sorted.length * 0.95) - 1];
}

/**
 * The median time of each task, in milliseconds. The tasks take turns, in a
 * rotating order, so a busy moment slows all alike. Round 0 only warms up.
 */
export async function timeSideBySide<Name extends string>(
  tasks: Record<Name, (round: number) => unknown>,
  rounds: number,
): Promise<Record<Name, number>> {
  const names = Object.keys(tasks) as Name[];
  const times = names.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      const index = (round + turn) % names.length;
      const startedAt = performance.now();
      await tasks[names[index]](round);
      times[index].push(performance.now() - startedAt);
    }
  }
  return Object.fromEntries(
    names.map((name, index) => [name, median(times[index].slice(1))]),
  ) as Record<Name, number>;
}
