import { startSandbox } from '@cluster-registration/sandbox';
import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  APP_BUILD,
  formCodeIn,
  recordStaticFiles,
  sourcesIn,
} from '../../e2e/support/fetchedCode';
import type { Amount, OnStop } from '../Benchmark';
import { formatAmount } from '../report';
import { buildWithoutPlugin } from '../support/bundle/buildWithoutPlugin';
import { startBrowser } from '../support/startBrowser';

const ENTITY = '/catalog/default/resource/ledger-staging';
const CONFIG = /<script type="backstage\.io\/config">.*?<\/script>/s;

/** Gives the page another build, with the configuration that the portal injects. */
async function serve(page: Page, build: string): Promise<void> {
  await page.route('**/static/**', route =>
    route.fulfill({
      path: join(build, new URL(route.request().url()).pathname),
    }),
  );
  await page.route(
    ({ pathname }) => pathname === ENTITY,
    async route => {
      const [config] = CONFIG.exec(await (await route.fetch()).text())!;
      const html = readFileSync(join(build, 'index.html'), 'utf8');
      await route.fulfill({
        contentType: 'text/html',
        body: html.replace('</head>', end => config + end),
      });
    },
  );
}

async function filesOfEntityPage(
  page: Page,
  awaited: string,
): Promise<Set<string>> {
  const files = recordStaticFiles(page);
  page.setDefaultTimeout(120_000);
  await page.goto(ENTITY);
  await page.getByText(awaited).first().waitFor();
  await page.getByText('About', { exact: true }).waitFor();
  // The card's watch keeps the network from ever being idle.
  await page.waitForTimeout(3_000);
  await page.close();
  return files;
}

function gzippedKb(build: string, files: Set<string>): number {
  const sizes = [...files].map(
    file => gzipSync(readFileSync(join(build, file))).length,
  );
  return sizes.reduce((sum, size) => sum + size) / 1000;
}

/** All that a browser fetches for a cluster's entity page, against the same app without our plugin. */
export default async function* bundle(onStop: OnStop): AsyncIterable<Amount> {
  const building = buildWithoutPlugin(onStop);
  const starting = startSandbox().then(started => {
    onStop(started.stop);
    return started;
  });
  await Promise.allSettled([building, starting]);
  const [bareBuild, { state }] = await Promise.all([building, starting]);
  const browser = await startBrowser(onStop);
  const open = (): Promise<Page> =>
    browser.newPage({ baseURL: state.portalUrl });

  const ours = await filesOfEntityPage(
    await open(),
    '*.ledger-staging.example.org',
  );
  const barePage = await open();
  await serve(barePage, bareBuild);
  const bare = await filesOfEntityPage(barePage, 'ledger-staging');
  const bareSources = sourcesIn(bare, bareBuild);
  if (bareSources.some(({ ours: isOurs }) => isOurs)) {
    throw new Error('The app that should lack our plugin has it.');
  }

  const [withUs, without] = [
    gzippedKb(APP_BUILD, ours),
    gzippedKb(bareBuild, bare),
  ];
  yield {
    title: 'What the plugin adds to an entity page, gzipped',
    unit: 'kB',
    value: withUs - without,
    note: `the page without it: ${formatAmount(without, 'kB')}`,
    target: { atMost: 50 },
  };
  const stock = formCodeIn(bareSources);
  yield {
    title: 'YAML and CEL libraries that it adds there',
    unit: '',
    value: formCodeIn(sourcesIn(ours)).libraries.filter(
      name => !stock.libraries.includes(name),
    ).length,
    note: `Backstage itself loads: ${stock.libraries.join(', ') || 'none'}`,
    target: { atMost: 0 },
  };
}
