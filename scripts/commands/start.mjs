import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { tryLock } from '../lib/lock.mjs';
import { node, root, toolEnvironment, typescriptHook } from '../lib/paths.mjs';
import { choosePorts } from '../lib/ports.mjs';
import { Problem } from '../lib/Problem.mjs';
import { run } from '../lib/run.mjs';
import { ensureAppBundle } from '../setup/bundles.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';

export default async function start() {
  if (!(await tryLock('sandbox'))) {
    throw new Problem(
      "'npm start' is already running in this checkout. Once it is ready, its " +
        'addresses are in .sandbox/state.json. Stop it with Ctrl-C to start afresh.',
    );
  }
  // One left by a run that was killed would pass for ours during the set-up.
  rmSync(join(root, '.sandbox/state.json'), { force: true });
  const ports = await choosePorts(process.env);
  await ensureTools();
  await ensureAppBundle();
  return run(node, [...typescriptHook, 'packages/sandbox/src/bin/start.ts'], {
    env: toolEnvironment(ports),
    // The channel closes if we are killed, which tells the sandbox to stop.
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
}
