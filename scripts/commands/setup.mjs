import { ensureBrowser } from '../setup/browser.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';

/** Installs all that the other commands would, for a container image or an editor. */
export default async function setup() {
  await ensureTools();
  await ensureBrowser();
  console.error('Everything is installed.');
  return 0;
}
