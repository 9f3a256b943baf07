import { cardOf } from './support/card';
import {
  formCodeIn,
  recordStaticFiles,
  sourcesIn,
} from './support/fetchedCode';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';
import { RegisterForm } from './support/RegisterForm';

test.use({ freshBrowser: true });

test('our YAML and CEL code loads with the form, and not with the fleet page or an entity', async ({
  page,
}) => {
  const files = recordStaticFiles(page);
  const fetched = () => formCodeIn(sourcesIn(files));

  await page.goto('/clusters');
  await expect(
    page.getByRole('link', { name: 'checkout-prod' }).first(),
  ).toBeVisible();
  expect(fetched()).toEqual({ libraries: [], importedByUs: [] });

  await navigate(page, '/catalog/default/resource/checkout-prod');
  await expect(cardOf(page).badge).toHaveText('Registered');
  // Backstage's own "Inspect entity" dialog brings yaml.
  expect(fetched()).toEqual({ libraries: ['yaml'], importedByUs: [] });
  // Backstage brings Zod too, so it is the request schemas that must stay away.
  const schemas = sourcesIn(files).filter(
    ({ ours, text }) => ours && text.includes("from 'zod"),
  );
  expect(schemas.map(({ path }) => path)).toEqual([]);
  const catalogue = sourcesIn(files).filter(
    ({ ours, path }) =>
      ours && /generated\/catalogue|engine\/components/.test(path),
  );
  expect(catalogue.map(({ path }) => path)).toEqual([]);

  await page.getByRole('link', { name: 'Register a cluster' }).click();
  await expect(new RegisterForm(page).name).toBeVisible();
  const both = ['yaml', '@bufbuild/cel'];
  expect(fetched()).toEqual({ libraries: both, importedByUs: both });
});
