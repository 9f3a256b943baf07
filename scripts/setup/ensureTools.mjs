import { ensurePackages } from './packages.mjs';
import { ensureKcl, ensurePrograms } from './programs.mjs';

/** Everything that any command needs: the programs, the KCL runtime and the packages. */
export async function ensureTools() {
  await ensurePrograms();
  await ensureKcl();
  await ensurePackages();
}
