import AxeBuilder from '@axe-core/playwright';
import { type Locator, expect } from '@playwright/test';

const MARK = 'data-axe-region';

/** Runs axe on one region of the page, as the rest is Backstage's. */
export async function expectAccessible(region: Locator): Promise<void> {
  await region.evaluate(
    (element, mark) => element.setAttribute(mark, ''),
    MARK,
  );
  const { violations } = await new AxeBuilder({ page: region.page() })
    // Otherwise axe opens a second page to add up the results of frames, and we have none.
    .setLegacyMode()
    .include(`[${MARK}]`)
    .analyze();
  await region.evaluate((element, mark) => element.removeAttribute(mark), MARK);
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.map(node => `${id}: ${node.html}\n${node.failureSummary}`),
    ),
  ).toEqual([]);
}
