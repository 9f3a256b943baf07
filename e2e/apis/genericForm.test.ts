import { expectAccessible } from '../support/expectAccessible';
import { HAS_REFERENCE, expect, test } from './fixtures';

test.skip(!HAS_REFERENCE, 'The schemas are read from REFERENCE_DIR.');

test('a form from nothing but a large schema', async ({
  page,
  journey,
  capture,
}) => {
  const { preview } = journey.form;
  const editor = page.locator('[data-schema-editor]');

  await test.step('a secret store picks one of its providers by keyboard', async () => {
    await journey.start('cluster-secret-store', 'by-keyboard', 'platform');
    await journey.field('Provider').focus();
    await page.keyboard.press('Enter');
    await page.keyboard.type('vault');
    await page.keyboard.press('Enter');
    await expect(preview).toContainText('vault: {}');
    await expect(journey.field('Server')).toHaveAttribute(
      'aria-invalid',
      'false',
    );
    await capture('secret-store-form');
    await journey.form.press('Review');
    await expect(journey.field('Server')).toHaveAttribute(
      'aria-invalid',
      'true',
    );

    await journey.fill({ Server: 'https://vault.example.org' });
    for (const fold of [/^More settings/, /^Auth/, /^Kubernetes/]) {
      await editor.getByRole('button', { name: fold }).first().press('Enter');
    }
    await journey.fill({ Role: 'reader' });
    await expect(preview).toContainText('role: reader');
    await expect(preview).not.toContainText('mountPath');
    await capture('secret-store-form-unfolded');
    await expectAccessible(editor);

    await journey.select('Provider', /^AWS$/);
    await expect(preview).not.toContainText('vault');
  });

  await test.step('a workspace takes its module as lines of text', async () => {
    await journey.start('opentofu-workspace', 'inline', 'platform');
    await journey.select('Source', 'Inline');
    await journey.fill({ Module: 'output "a" {\n  value = 1\n}\n' });
    await expect(preview).toContainText('value = 1');
    await editor.getByRole('button', { name: /^More settings/ }).click();
    await editor.getByRole('button', { name: 'Add env item' }).click();
    await capture('workspace-form');
    await expectAccessible(editor);
  });

  await test.step('a cloud cluster folds what it does not lead with', async () => {
    await journey.start('caas-cluster', 'folded');
    await capture('caas-form-untouched');
    await editor.getByRole('button', { name: /^More settings/ }).click();
    await expect(journey.field('Interval')).toHaveAttribute(
      'placeholder',
      '5m0s',
    );
    await expect(preview).not.toContainText('interval');
    await capture('caas-form-unfolded');
    await expectAccessible(editor);
  });
});
