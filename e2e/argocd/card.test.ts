import { inEachLayout, openCard, overflowOf } from '../support/card';
import { expectAccessible } from '../support/expectAccessible';
import { expect, test } from './fixtures';

test('the card and the fleet page show a child that breaks, and its recovery', async ({
  page,
  argoCd,
  capture,
}) => {
  const { card, badge } = await openCard(page, 'checkout-prod');
  const components = card.getByRole('group', { name: 'Components' });
  const kyverno = components
    .getByRole('listitem')
    .filter({ has: page.getByRole('link', { name: /^Kyverno/ }) });
  await expect(badge).toHaveText('Registered', { timeout: 90_000 });
  await expect(card).toContainText('Components installed');
  await expect(components).toContainText('Argo CD reaches the cluster.');
  await expect(kyverno).toContainText(/v1\.0\.0\s*Healthy/);
  await capture('argocd-card');

  const mend = await argoCd.trouble.degrade(
    'checkout-prod',
    'security.kyverno',
  );
  try {
    await inEachLayout(page, async layout => {
      await expect(kyverno.getByRole('listitem')).toContainText('Degraded');
      await expect(components.getByRole('listitem').first()).toContainText(
        /^Kyverno/,
      );
      expect(await overflowOf(card)).toBe(0);
      await expectAccessible(card);
      await capture(`argocd-card-degraded-${layout}`);
    });
    await page.setViewportSize({ width: 1440, height: 900 });

    await page.goto('/clusters?view=components');
    const fleet = page.getByRole('region', { name: 'Clusters' });
    await expect(
      fleet.getByRole('img', { name: /^Degraded · v1\.0\.0/ }),
    ).toBeVisible();
    await expectAccessible(fleet);
    await capture('argocd-matrix');
    for (const [name, text] of [
      ['Version', 'Kyverno v1.0'],
      ['Health', 'Broken'],
    ]) {
      await fleet.getByRole('textbox', { name }).fill(text);
      await page.keyboard.press('Enter');
    }
    await expect(page).toHaveURL(
      /health=broken&version=security\.kyverno%3Dv1\.0\.0/,
    );
    await expect(fleet.locator('tbody th a')).toHaveText(['checkout-prod']);
    await openCard(page, 'checkout-prod');
    await expect(kyverno).toContainText('Degraded');
  } finally {
    await mend();
  }
  await expect(badge).toHaveText('Registered');
  await expect(components).not.toContainText('Degraded');
});
