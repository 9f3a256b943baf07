import { openCard } from './support/card';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';

test.use({ freshBrowser: true });

test('an expired session is called that on every page, without a stack trace', async ({
  page,
  capture,
}) => {
  const { badge } = await openCard(page, 'checkout-prod');
  await expect(badge).toHaveText('Registered');
  // The backend answers a token that it cannot verify as it does an expired one.
  await page.route(/\/api\/(cluster-registration|kubernetes)\//, route =>
    route.continue({
      headers: { ...route.request().headers(), authorization: 'Bearer old' },
    }),
  );
  const main = page.locator('body');
  async function expectNotice(name: string) {
    await expect(main).toContainText('Your session has expired');
    await expect(main).not.toContainText(
      /cannot be reached|stack|node_modules/,
    );
    await capture(`session-expired-${name}`);
  }

  await expect(badge).toHaveText('Registered (stale)');
  await expectNotice('card');
  for (const [name, path, heading] of [
    ['details', '/catalog/default/resource/checkout-prod/details', 'History'],
    ['fleet', '/clusters', 'Clusters'],
    ['doctor', '/clusters/doctor', 'Doctor'],
  ]) {
    await navigate(page, path);
    await expect(
      page.getByRole('region', { name: heading }).first(),
    ).toBeVisible();
    await expectNotice(name);
  }
});
