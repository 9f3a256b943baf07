import { parse } from 'yaml';
import { expect, test } from './support/fixtures';
import { RegisterForm } from './support/RegisterForm';
import { branches, proposedFile } from './support/repository';
import { teamSecret } from './support/teamSecret';

const specIn = async (form: RegisterForm) =>
  parse((await form.preview.textContent())!).spec;

test('a wrong or taken name is named at its field, and stops the form', async ({
  page,
  sandbox,
  capture,
}) => {
  const before = await branches(sandbox);
  const form = new RegisterForm(page);
  await form.open();
  await form.identify('Edge_1');
  await expect(form.name).toHaveAccessibleDescription(
    /"Edge_1" is not a valid name/,
  );
  await form.press('Next');
  await expect(page.getByText(/'Name' needs a fix/)).toBeVisible();
  await capture('form-wrong-name');

  await form.name.fill('build-farm');
  await expect(form.name).toHaveAccessibleDescription(
    /already taken.*build-farm\.yaml/,
  );
  await form.name.fill('refunds-staging');
  await expect(form.name).toHaveAccessibleDescription(
    /already taken.*pulls\/1/,
  );
  await form.press('Next');
  await expect(
    page.getByText(/'Name' needs a fix.*already taken/),
  ).toBeVisible();
  await expect(form.preview).toBeHidden();
  expect(await branches(sandbox)).toEqual(before);
});

test('components bring along what they build on, and a problem offers its fix', async ({
  page,
  capture,
}) => {
  const form = new RegisterForm(page);
  await form.start('fixable');
  await form.component('Gateway').check();
  await expect(page.getByText(/Also switched on.*cert-manager/)).toBeVisible();
  await expect(form.component('Cluster CA')).toBeChecked();

  await page.getByRole('button', { name: /^Advanced/ }).click();
  await expect(form.component('Create a DNS name')).toBeChecked();
  await expect(page.getByLabel('Argo CD namespace')).toHaveAttribute(
    'placeholder',
    'argocd',
  );
  await form.component('Create a DNS name').uncheck();
  await expect(form.preview).toBeInViewport();
  await expect(form.component('Gateway')).toHaveAccessibleDescription(
    /Gateway needs a DNS name/,
  );
  await capture('form-fix');
  await page.getByRole('button', { name: 'Turn DNS on' }).first().click();
  await expect(form.component('Create a DNS name')).toBeChecked();

  await form.component('cert-manager').uncheck();
  await expect
    .poll(() => specIn(form))
    .toEqual({ kubeconfigSecretRef: teamSecret('fixable') });
});

test('the subnets show their free addresses, and a full one is refused at the question', async ({
  page,
  sandbox,
}) => {
  sandbox.clusterbook.setPool('10.31.110', 0);
  const form = new RegisterForm(page);
  await form.start('subnets');
  await expect(form.choice('10.31.104')).toHaveAccessibleDescription(
    /\d+ of 250 addresses are free/,
  );
  await form.choice('10.31.110').check();
  await expect(form.choice('10.31.110')).toHaveAccessibleDescription(
    /Every address in the subnet 10.31.110 is taken/,
  );
  const kubeconfigSecretRef = teamSecret('subnets');
  await form.choice('Another one').check();
  await page
    .getByLabel('Subnet', { exact: true })
    .pressSequentially('10.31.104');
  await expect
    .poll(() => specIn(form))
    .toEqual({ kubeconfigSecretRef, network: { key: '10.31.104' } });
  await form.choice('It needs no address').check();
  await expect
    .poll(() => specIn(form))
    .toEqual({ kubeconfigSecretRef, network: { skipReservation: true } });
});

test('what was switched off again is in neither the review nor the file', async ({
  page,
  sandbox,
}) => {
  const form = new RegisterForm(page);
  await form.start('second-thoughts');
  await form.component('NFS StorageClass').check();
  await page.getByLabel('NFS server').fill('files.example.org');
  await form.press('Review');
  await expect(
    page.getByText('NFS server: files.example.org (chosen)'),
  ).toBeVisible();
  await form.press('Back');
  await form.component('NFS driver').uncheck();
  await form.press('Review');
  await expect(page.getByRole('row', { name: 'Installs' })).toContainText(
    'Nothing',
  );
  await expect(page.getByText('files.example.org')).toBeHidden();

  // The scaffolder by itself would say nothing, and ignore its button afterwards.
  await page.route('**/scaffolder/v2/tasks', route => route.abort(), {
    times: 1,
  });
  await form.press('Open pull request');
  await expect(page.getByText(/request could not be sent/)).toBeVisible();
  await form.submit();
  expect(parse((await proposedFile(sandbox, 'second-thoughts'))!).spec).toEqual(
    { kubeconfigSecretRef: teamSecret('second-thoughts') },
  );
});

test('a wrong label key stops the form, and odd text reaches Git as it was copied', async ({
  page,
  sandbox,
}) => {
  const odd =
    'a #b 100% &c\n${{ secrets.token }} {% for i in range(9) %}x{% endfor %} {{ .Values.x }}';
  const form = new RegisterForm(page);
  await form.start('odd-text');
  await page.getByRole('button', { name: /^Advanced/ }).click();
  await form.press('Add to labels');
  await page.getByLabel('Labels: key 1').pressSequentially('bad key!');
  await form.press('Review');
  await expect(
    page.getByText(/needs a fix\. Labels: The key "bad key!"/),
  ).toBeVisible();
  await page.getByLabel('Labels: remove row 1').click();

  await form.press('Add to annotations');
  await page.getByLabel('Annotations: key 1').fill('note');
  await page.getByLabel('Annotations: value 1').fill(odd);
  await page.getByRole('button', { name: /^Labels and annotations/ }).click();
  await form.press('Add to manifest labels');
  await page.getByLabel('Manifest labels: key 1').fill('cost-centre');
  await page.getByLabel('Manifest labels: value 1').fill('4711');
  await form.press('Copy the YAML');
  const copied = await page.evaluate<string>('navigator.clipboard.readText()');
  await form.press('Review');
  await expect(page.getByRole('row', { name: /^Labels/ })).toContainText(
    'cost-centre: 4711',
  );
  await form.submit();
  expect(await proposedFile(sandbox, 'odd-text')).toBe(copied);
  expect(parse(copied).spec).toEqual({
    kubeconfigSecretRef: teamSecret('odd-text'),
    annotations: { note: odd },
  });
});

test('the form fits a phone', async ({ page, capture }) => {
  const form = new RegisterForm(page);
  await form.start('narrow');
  await page.setViewportSize({ width: 390, height: 800 });
  await capture('form-narrow');
  const { x, width } = (await form.preview.boundingBox())!;
  expect(x + width).toBeLessThanOrEqual(390);
});

test('a preset that the name is too long for stops the form, though nothing else was touched', async ({
  page,
}) => {
  const form = new RegisterForm(page);
  await form.start('payments-development-eu-west1');
  await form.choice('Web services').check();
  await expect(form.component('Kyverno')).toHaveAccessibleDescription(
    /up to 28 characters/,
  );
  await form.press('Review');
  await expect(page.getByText(/'Set-up' needs a fix/)).toBeInViewport();
  await expect(form.preview).toBeVisible();
});

test('the scaffolder’s API refuses a value that the template does not have', async ({
  request,
  sandbox,
}) => {
  const response = await request.post('/api/scaffolder/v2/tasks', {
    headers: { authorization: `Bearer ${sandbox.state.ciToken}` },
    data: {
      templateRef: 'template:default/register-cluster',
      values: { name: 'slip', owner: 'payments', presets: 'ci' },
    },
  });
  expect(response.status()).toBe(400);
  expect((await response.json()).errors[0].instance).toBe('presets');
});

test('only the environments that the team may have are offered, and accepted', async ({
  page,
  sandbox,
  cli,
  manifestFile,
  capture,
}) => {
  const configs = Object.entries({
    staging: { env: 'staging' },
    permissive: { 'allow-all': 'true' },
  }).map(([name, labels]) => ({
    apiVersion: 'apiextensions.crossplane.io/v1beta1',
    kind: 'EnvironmentConfig',
    metadata: {
      name,
      labels: { 'cluster.stuttgart-things.com/environment': name },
    },
    data: { labels, network: { key: '10.31.103' } },
  }));
  const { client } = sandbox.kubernetes;
  try {
    await Promise.all(configs.map(config => client.apply(config)));
    const file = manifestFile('inherits', { environmentConfig: 'permissive' });
    const refused = await cli(['request', file]);
    expect(refused.stderr).toContain('privileged label "allow-all=true"');

    const form = new RegisterForm(page);
    await form.start('inherits');
    await page.getByText('Advanced', { exact: true }).click();
    await page.getByLabel('Environment').click();
    await expect(page.getByRole('option')).toHaveText([
      'Default (default)',
      'default',
      'staging',
    ]);
    await capture('form-environments');
    await page.getByRole('option', { name: 'staging' }).click();
    await expect(form.preview).toContainText('environmentConfig: staging');
  } finally {
    await Promise.all(configs.map(config => client.delete(config)));
  }
});
