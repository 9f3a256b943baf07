import { callerDirectory, node } from '../lib/paths.mjs';
import { run } from '../lib/run.mjs';
import { ensureCliBundle } from '../setup/bundles.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';

/** @param {string[]} args */
export default async function cli(args) {
  await ensureTools();
  const bundle = await ensureCliBundle();
  return run(node, [bundle, ...args], { cwd: callerDirectory });
}
