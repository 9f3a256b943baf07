import type { Browser } from '@playwright/test';
import type { Ratio } from '../../Benchmark';
import { median } from '../../timeSideBySide';
import type { Fleet } from '../startFleet';
import { timeUntil } from './timeUntil';

const ROUNDS = 7;

/** The two views of the fleet page, each from a link, on a fleet that has Applications. */
export async function matrixFigure(
  { sandbox, label }: Fleet,
  browser: Browser,
): Promise<Ratio> {
  const page = await browser.newPage({
    baseURL: sandbox.state.portalUrl,
    locale: 'en-US',
    viewport: { width: 1440, height: 900 },
  });
  page.setDefaultTimeout(120_000);
  async function firstRows(path: string): Promise<number> {
    // A fresh load, so that the page's code has yet to be fetched and run.
    await page.goto('/settings', { waitUntil: 'networkidle' });
    return timeUntil(page.locator('body'), label, { path });
  }
  const list: number[] = [];
  const matrix: number[] = [];
  for (let round = 0; round <= ROUNDS; round++) {
    list.push(await firstRows('/clusters'));
    matrix.push(await firstRows('/clusters?view=components'));
  }
  const states = await page.locator('tbody [aria-label^=Healthy]').count();
  await page.close();
  if (!states) {
    throw new Error('The matrix shows no component as healthy.');
  }
  // Round 0 only warms up.
  return {
    title: `The matrix’s first rows against the list’s, ${label}`,
    unit: 'ms',
    numerator: {
      label: `matrix of ${states} states`,
      value: median(matrix.slice(1)),
    },
    denominator: { label: 'list', value: median(list.slice(1)) },
    target: { atMost: 1.5 },
  };
}
