import { setImmediate as yieldTurn } from 'node:timers/promises';

export const MS_PER_TURN = 20;

/** Work on a whole fleet takes seconds, and the portal has to answer meanwhile. */
export async function inTurns<T>(
  items: Iterable<T>,
  work: (item: T) => void,
): Promise<void> {
  let yieldAt = performance.now() + MS_PER_TURN;
  for (const item of items) {
    work(item);
    if (performance.now() > yieldAt) {
      await yieldTurn();
      yieldAt = performance.now() + MS_PER_TURN;
    }
  }
}
