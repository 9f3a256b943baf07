import { existsSync, readFileSync, statfsSync } from 'node:fs';

const MEMORY = '/dev/shm';
const ENOUGH_BYTES = 4 * 2 ** 30;

/** A container's is small, and would not run Gitea's hooks. */
function canUseMemory() {
  const mounts = existsSync('/proc/mounts')
    ? readFileSync('/proc/mounts', 'utf8').split('\n')
    : [];
  const mount = mounts.findLast(line => line.includes(` ${MEMORY} `));
  if (!mount?.includes(' rw,') || mount.includes('noexec')) {
    return false;
  }
  const { bavail, bsize } = statfsSync(MEMORY);
  return bavail * bsize >= ENOUGH_BYTES;
}

/**
 * Makes the sandbox's servers cheaper for tests, which run many at once.
 * Benchmarks do without, as they time these servers.
 *
 * @returns {NodeJS.ProcessEnv}
 */
export function serverSettings() {
  return {
    // Go's idle threads spin while they look for work.
    GOMAXPROCS: '1',
    ...(canUseMemory() && { SANDBOX_DATA_FOLDER: MEMORY }),
  };
}
