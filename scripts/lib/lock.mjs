import { createHash } from 'node:crypto';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { root } from './paths.mjs';

/**
 * Takes a lock on something in this checkout. The lock is an abstract socket,
 * which the kernel releases however we end, so it is never stale.
 *
 * @param {string} name
 * @returns {Promise<(() => void) | undefined>} its release, or undefined if it is held
 */
export function tryLock(name) {
  const id = createHash('sha256').update(`${root}:${name}`).digest('hex');
  return new Promise((resolve, reject) => {
    const socket = createServer(connection => connection.destroy()).unref();
    socket.once('error', (/** @type {NodeJS.ErrnoException} */ error) =>
      error.code === 'EADDRINUSE' ? resolve(undefined) : reject(error),
    );
    // Node versions pad a short name differently, so it fills the whole field.
    socket.listen(`\0${id}`.padEnd(107, '-'), () =>
      resolve(() => socket.close()),
    );
  });
}

/**
 * @param {string} name
 * @param {() => void} onWait called once if the lock is held
 * @returns {Promise<() => void>} its release
 */
export async function lock(name, onWait) {
  let release = await tryLock(name);
  if (!release) {
    onWait();
  }
  while (!release) {
    await sleep(250);
    release = await tryLock(name);
  }
  return release;
}
