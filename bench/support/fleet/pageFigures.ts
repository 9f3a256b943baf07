import {
  collectionPath,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Browser, Page } from '@playwright/test';
import type { Ratio } from '../../Benchmark';
import { formatAmount } from '../../report';
import { median } from '../../timeSideBySide';
import type { Fleet } from '../startFleet';
import { timeUntil } from './timeUntil';

type Times = Record<
  'list' | 'firstRows' | 'filter' | 'search' | 'listBytes',
  number
>;

const ROUNDS = 3;

/**
 * What a page would wait for if it listed the clusters itself, in the quickest
 * way: from the API server's cache, and without the proxy's compression.
 */
async function timeList(
  page: Page,
  { sandbox, size }: Fleet,
): Promise<Pick<Times, 'list' | 'listBytes'>> {
  const { length, start, ...result } = await page.evaluate(
    async ({ path, token, readsAll }) => {
      const startedAt = performance.now();
      const response = await fetch(
        `/api/kubernetes/proxy${path}?resourceVersion=0`,
        {
          headers: {
            authorization: `Bearer ${token}`,
            'backstage-kubernetes-cluster': 'management',
            'backstage-kubernetes-authorization': `Bearer ${readsAll}`,
            range: 'bytes=0-',
          },
        },
      );
      const text = await response.text();
      return {
        length: JSON.parse(text).items?.length,
        list: performance.now() - startedAt,
        listBytes: text.length,
        start: text.slice(0, 300),
      };
    },
    {
      token: sandbox.state.ciToken,
      readsAll: sandbox.kubernetes.token,
      path: collectionPath(registrationProfile.type),
    },
  );
  if (length !== size) {
    throw new Error(`The proxy did not list ${size} clusters: ${start}`);
  }
  return result;
}

async function timeRound(page: Page, fleet: Fleet): Promise<Times> {
  const { size, label: all } = fleet;
  // A fresh load, so that the page's code has yet to be fetched and run.
  await page.goto('/settings', { waitUntil: 'networkidle' });
  const firstRows = await timeUntil(
    page.getByRole('link', { name: 'Clusters', exact: true }),
    all,
  );

  await page.getByRole('textbox', { name: 'Component' }).fill('Tekton');
  const filter = await timeUntil(
    page.getByRole('option').first(),
    ` of ${all}`,
  );
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByRole('heading', { name: all, exact: true }).waitFor();
  const search = await timeUntil(page.getByRole('searchbox'), `1 of ${all}`, {
    text: `cluster-${size - 1}`,
  });

  return { firstRows, filter, search, ...(await timeList(page, fleet)) };
}

/** The fleet page against one full list, timed in the browser. */
export async function pageFigures(
  fleet: Fleet,
  browser: Browser,
): Promise<Ratio[]> {
  const page = await browser.newPage({
    baseURL: fleet.sandbox.state.portalUrl,
    locale: 'en-US',
    viewport: { width: 1440, height: 900 },
  });
  page.setDefaultTimeout(120_000);
  const rounds: Times[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push(await timeRound(page, fleet));
  }
  await page.close();

  // Round 0 only warms up.
  const of = (key: keyof Times): number =>
    median(rounds.slice(1).map(times => times[key]));
  const list = `list of ${formatAmount(of('listBytes') / 1e6, 'MB')}`;
  const againstList = (what: string, key: keyof Times): Ratio => ({
    title: `The fleet page’s ${what} against one full list, ${fleet.label}`,
    unit: 'ms',
    numerator: { label: 'page', value: of(key) },
    denominator: { label: list, value: of('list') },
    target: { atMost: 0.5 },
  });
  return [
    againstList('first rows', 'firstRows'),
    againstList('filter', 'filter'),
    againstList('search', 'search'),
  ];
}
