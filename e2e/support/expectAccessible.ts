import { type Locator, expect } from '@playwright/test';
import type { run } from 'axe-core';
import { readFileSync } from 'node:fs';

declare const axe: { run: typeof run };

/** Runs axe on one region of the page, as the rest is Backstage's. */
export async function expectAccessible(region: Locator): Promise<void> {
  const page = region.page();
  if (await page.evaluate('!window.axe')) {
    const source = readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8');
    await page.evaluate(`${source}; undefined`);
  }
  const problems = await region.evaluate(async element => {
    // Every rule still runs. This only spares the description of what passed.
    const { violations } = await axe.run(element, {
      resultTypes: ['violations'],
    });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(node => `${id}: ${node.html}\n${node.failureSummary}`),
    );
  });
  expect(problems).toEqual([]);
}
