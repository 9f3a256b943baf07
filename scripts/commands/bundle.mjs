import { ensureAppBundle } from '../setup/bundles.mjs';

/** Builds the portal's frontend if it is stale. The sandbox calls this. */
export default async function bundle() {
  await ensureAppBundle();
  return 0;
}
