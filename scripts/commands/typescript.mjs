import { join } from 'node:path';
import { callerDirectory, node, root, typescriptHook } from '../lib/paths.mjs';
import { run } from '../lib/run.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';

/**
 * Runs one of the project's TypeScript programs in the caller's directory.
 *
 * @param {string[]} args its path from the root, then its arguments
 */
export default async function typescript([program, ...args]) {
  await ensureTools();
  return run(node, [...typescriptHook, join(root, program), ...args], {
    cwd: callerDirectory,
  });
}
