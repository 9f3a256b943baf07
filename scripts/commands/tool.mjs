import { callerDirectory } from '../lib/paths.mjs';
import { run } from '../lib/run.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';
import { yarnEnvironment } from '../setup/packages.mjs';
import { ensurePrograms } from '../setup/programs.mjs';

/**
 * Runs any program with the project's tools on PATH.
 *
 * @param {string[]} args
 */
export default async function tool([program, ...args]) {
  if (!program) {
    console.error('Usage: npm run -s tool -- PROGRAM [ARGUMENT...]');
    return 2;
  }
  if (program === 'yarn') {
    // Yarn is how a stale lockfile gets mended, so it cannot wait for the packages.
    await ensurePrograms();
    return run('yarn', args, { cwd: callerDirectory, env: yarnEnvironment() });
  }
  await ensureTools();
  return run(program, args, { cwd: callerDirectory });
}
