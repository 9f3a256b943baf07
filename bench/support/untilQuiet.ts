import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

const WINDOW_MS = 250;
const MAX_WINDOWS = 12;
const QUIET_CORES = 0.3;

function busyMs(): number {
  return cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);
}

/** Lets the work that a step left in the background finish, for three seconds at most. */
export async function untilQuiet(): Promise<void> {
  for (let window = 0; window < MAX_WINDOWS; window++) {
    const before = busyMs();
    await sleep(WINDOW_MS);
    if (busyMs() - before < QUIET_CORES * WINDOW_MS) {
      return;
    }
  }
}
