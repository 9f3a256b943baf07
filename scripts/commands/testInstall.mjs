import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { callerDirectory, toolEnvironment } from '../lib/paths.mjs';
import { run } from '../lib/run.mjs';
import { ensurePacked } from '../packing/ensurePacked.mjs';
import { ensureBrowser } from '../setup/browser.mjs';
import { ensureTools } from '../setup/ensureTools.mjs';

const DEFAULT = ['cli', '1.55-new', '1.49-legacy'];
const KNOWN = /^(cli|(1\.49|1\.55|newest)-(new|legacy))$/;
const USAGE =
  'Usage: npm run test:install -- [--keep FOLDER] [cli | RELEASE-FRONTEND]...\n' +
  'RELEASE is 1.49, 1.55 or newest, and FRONTEND is new or legacy.\n' +
  '--keep makes the apps in FOLDER, and uses them again the next time.';

/**
 * Installs what `npm run pack` builds, outside this checkout, and tests it there.
 *
 * @param {string[]} args
 */
export default async function testInstall(args) {
  const names = [...args];
  const at = names.indexOf('--keep');
  const [keep, kept] = at < 0 ? [] : names.splice(at, 2);
  if ((keep && !kept) || !names.every(name => KNOWN.test(name))) {
    console.error(USAGE);
    return 2;
  }
  await ensureTools();
  const CHROMIUM_PATH = await ensureBrowser();
  await ensurePacked();

  const folder = kept
    ? resolve(callerDirectory, kept)
    : mkdtempSync(join(tmpdir(), 'test-install-'));
  if (!kept) {
    // Ctrl-C ends this process from within `run`.
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  }
  return run('playwright', ['test', '--config', 'e2e-install'], {
    env: toolEnvironment({
      CHROMIUM_PATH,
      INSTALL_FOLDER: folder,
      INSTALL_TESTS: (names.length > 0 ? names : DEFAULT).join(' '),
      USER_PATH: process.env.PATH,
    }),
  });
}
