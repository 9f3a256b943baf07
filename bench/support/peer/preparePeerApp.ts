import {
  type StockApp,
  createStockApp,
  followGuide,
  runInApp,
} from '@cluster-registration/sandbox';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePacked } from '../../../scripts/packing/ensurePacked.mjs';

const SCOPE = '@terasky/backstage-plugin-';
const FRONTEND = `${SCOPE}crossplane-resources-frontend@2.19.1`;
const BACKEND = [
  `${SCOPE}crossplane-resources-backend@1.18.0`,
  `${SCOPE}kubernetes-ingestor@4.0.0`,
];
const COMMON = `${SCOPE}crossplane-common@1.4.6`;

const PREPARED = '.peer-prepared';

function edit(file: string, change: (text: string) => string): void {
  writeFileSync(file, change(readFileSync(file, 'utf8')));
}

/** Their ranges would bring in second copies of Backstage's packages, of other releases. */
async function useTheAppsBackstage(app: StockApp): Promise<void> {
  const lines = await runInApp(
    app,
    `yarn npm info --json --fields dependencies ${FRONTEND} ${BACKEND.join(' ')} ${COMMON}`,
  );
  const resolutions: Record<string, string> = {};
  for (const line of lines.trim().split('\n')) {
    const { name, dependencies = {} } = JSON.parse(line);
    for (const needed of Object.keys(dependencies)) {
      const file = join(app.folder, 'node_modules', needed, 'package.json');
      if (needed.startsWith('@backstage/') && existsSync(file)) {
        const { version } = JSON.parse(readFileSync(file, 'utf8'));
        resolutions[`${name}/${needed}`] = version;
      }
    }
  }
  edit(join(app.folder, 'package.json'), text => {
    const manifest = JSON.parse(text);
    manifest.resolutions = { ...manifest.resolutions, ...resolutions };
    return JSON.stringify(manifest, null, 2);
  });
}

/** Adds TeraSky's plugins to an app that has ours. The app finds the frontend one by itself. */
export async function addPeer(app: StockApp): Promise<void> {
  await useTheAppsBackstage(app);
  await runInApp(
    app,
    `yarn workspace app add --mode=update-lockfile ${FRONTEND} ${COMMON}
     yarn workspace backend add ${BACKEND.join(' ')} ${COMMON}`,
  );
  const additions = BACKEND.map(
    spec => `backend.add(import('${spec.replace(/@[\d.]+$/, '')}'));\n`,
  );
  edit(join(app.folder, 'packages/backend/src/index.ts'), text =>
    text.replace('backend.start();', `${additions.join('')}$&`),
  );
  await runInApp(app, 'yarn workspace app build');
  writeFileSync(join(app.folder, PREPARED), '');
}

/** A built stock app with our plugins and TeraSky's. One that is in the folder already is used as it is. */
export async function preparePeerApp(folder: string): Promise<StockApp> {
  const app: StockApp = { folder, release: '1.55', frontend: 'new' };
  if (!existsSync(join(folder, PREPARED))) {
    await ensurePacked();
    await createStockApp(app);
    await followGuide(app, 'install');
    await addPeer(app);
  }
  return app;
}
