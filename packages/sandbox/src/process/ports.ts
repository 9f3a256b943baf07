import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';

export const LOOPBACK = '127.0.0.1';

const handedOut = new Set<number>();

/** Why nothing can listen on this loopback port, or undefined if it is free. */
export function portProblem(port: number): Promise<string | undefined> {
  return new Promise(resolve => {
    const probe = createServer();
    probe.once('error', (error: NodeJS.ErrnoException) =>
      resolve(
        error.code === 'EADDRINUSE'
          ? 'is already in use'
          : `cannot be used (${error.code})`,
      ),
    );
    probe.listen(port, LOOPBACK, () => probe.close(() => resolve(undefined)));
  });
}

/** The wanted port if it is free, or any free one when none is wanted. */
export async function claimPort(
  purpose: string,
  wanted?: number,
): Promise<number> {
  if (wanted !== undefined) {
    const problem = await portProblem(wanted);
    if (problem) {
      throw new Error(`Port ${wanted}, for ${purpose}, ${problem}.`);
    }
    return wanted;
  }
  for (let attempt = 0; attempt < 100; attempt++) {
    // Below the kernel's ephemeral range, where any outgoing connection could
    // take the port before the server binds it.
    const port = randomInt(15_000, 32_000);
    if (!handedOut.has(port) && !(await portProblem(port))) {
      handedOut.add(port);
      return port;
    }
  }
  throw new Error(`Found no free port on ${LOOPBACK} for ${purpose}.`);
}
