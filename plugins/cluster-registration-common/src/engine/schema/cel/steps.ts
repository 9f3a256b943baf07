// About where the API server's own limit on the cost of one rule lies.
const MAX_STEPS = 250_000;

let spent = 0;

/** Counts the work of the running rule, and stops it once that is too much. */
export function spend(steps: number): void {
  spent += Math.max(steps, 0);
  if (spent > MAX_STEPS) {
    throw new Error('too costly');
  }
}

/** Nothing, if `run` was stopped. An operator may have swallowed the error, so its result is no guide. */
export function withinSteps<T>(run: () => T): T | undefined {
  spent = 0;
  const result = run();
  return spent > MAX_STEPS ? undefined : result;
}
