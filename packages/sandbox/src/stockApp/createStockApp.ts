import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { inCheckout } from '../checkout';
import { pinRelease } from './pinRelease';
import { runInApp } from './runInApp';
import { RELEASES, type StockApp } from './StockApp';

/** Other people's packages are taken as of this day, so that a run can be repeated. */
const AS_OF = Date.parse('2026-09-22');

// The generator would fetch a lockfile seed from GitHub, made for today's release.
const WITHOUT_FETCH =
  '--import=data:text/javascript,globalThis.fetch=undefined';

const TAG = 'stock';

/**
 * Generates an app and installs its packages. One that an earlier run left in
 * the folder is put back as it was generated, and keeps its downloads.
 */
export async function createStockApp(app: StockApp): Promise<void> {
  if (existsSync(join(app.folder, '.git/refs/tags', TAG))) {
    await runInApp(app, `git reset -q --hard ${TAG} && git clean -qfd`);
    return;
  }
  await runInApp(
    app,
    `npx --yes --node-options='${WITHOUT_FETCH}' @backstage/create-app@${RELEASES[app.release]} ` +
      `--skip-install --path . ${app.frontend === 'legacy' ? '--legacy' : ''}`,
    { BACKSTAGE_APP_NAME: 'portal' },
  );
  await pinRelease(app);
  const minutes = Math.floor((Date.now() - AS_OF) / 60_000);
  await runInApp(app, 'yarn install', {
    // Our Yarn for this once, as an older one cannot go by date.
    YARN_IGNORE_PATH: '1',
    YARN_NPM_MINIMAL_AGE_GATE: app.release === 'newest' ? '0' : `${minutes}`,
    YARN_NPM_PREAPPROVED_PACKAGES: '@backstage/*',
  });
  await runInApp(
    app,
    'git init -q && git add -A && ' +
      'git -c user.name=test -c user.email=test@example.org -c commit.gpgSign=false commit -qm "Stock app" && ' +
      `git tag --no-sign ${TAG}`,
  );
}

/** No install script has run in the app, so it gets our SQLite, which takes minutes to compile. */
export function provideSqlite(app: StockApp): void {
  const sqlite = 'node_modules/better-sqlite3';
  rmSync(join(app.folder, sqlite), { recursive: true, force: true });
  cpSync(inCheckout(sqlite), join(app.folder, sqlite), { recursive: true });
}
