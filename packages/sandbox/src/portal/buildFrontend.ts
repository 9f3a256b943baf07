import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { inCheckout } from '../checkout';

/** Builds packages/app, unless its inputs are unchanged. Progress goes to standard error. */
export async function buildFrontend(): Promise<void> {
  const build = spawn(
    process.execPath,
    [inCheckout('scripts/main.mjs'), 'bundle'],
    { stdio: ['ignore', 'ignore', 'inherit'] },
  );
  const [exitCode] = await once(build, 'exit');
  if (exitCode !== 0) {
    throw new Error(
      `The portal's frontend did not build. See ${inCheckout('.tools/logs/app.log')}.`,
    );
  }
}
