import { relative } from 'node:path';
import { callerDirectory } from '../lib/paths.mjs';
import { ensurePacked } from '../packing/ensurePacked.mjs';
import { ensurePrograms } from '../setup/programs.mjs';
import { ensurePackages } from '../setup/packages.mjs';

/** Builds what goes into someone else's Backstage. */
export default async function pack() {
  await ensurePrograms();
  await ensurePackages();
  const folder = await ensurePacked();
  console.log(
    `The packages are in ${relative(callerDirectory, folder)}. docs/install.md says what to do with them.`,
  );
  return 0;
}
