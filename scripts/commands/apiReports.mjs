import { node, tsc } from '../lib/paths.mjs';
import { run } from '../lib/run.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';

/** Rewrites the plugins' API reports. */
export default async function apiReports() {
  await ensureTools();
  return (
    (await run(tsc, [])) ||
    run(node, ['scripts/testing/apiReports.mjs', '--write'])
  );
}
