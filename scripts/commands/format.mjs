import { resolve } from 'node:path';
import { callerDirectory, root } from '../lib/paths.mjs';
import { run } from '../lib/run.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';

/** @param {string[]} paths the whole checkout by default */
export default async function format(paths) {
  await ensureTools();
  const targets = paths.length
    ? paths.map(path => resolve(callerDirectory, path))
    : [root];
  return run('prettier', ['--write', '--list-different', ...targets]);
}
