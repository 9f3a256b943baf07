import {
  createStockApp,
  followGuide,
  runInApp,
  type Sandbox,
  startSandbox,
  startStockApp,
  type StockApp,
} from '@cluster-registration/sandbox';
import { test as base, expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { ApiJourney } from '../e2e/apis/ApiJourney';
import { cardOf, portalGet } from '../e2e/support/card';
import { RegisterForm } from '../e2e/support/RegisterForm';
import { proposedFile, pullRequestsFor } from '../e2e/support/repository';

const RESULTS = join(__dirname, '../.test-results');

type Installed = {
  app: StockApp;
  sandbox: Sandbox;
  variables: NodeJS.ProcessEnv;
  /** What yarn.lock held before the guide, and after it. */
  locked: { before: string[]; after: string[] };
};

function lockedPackages({ folder }: StockApp): string[] {
  const lockfile = parse(readFileSync(join(folder, 'yarn.lock'), 'utf8'));
  return Object.values<{ resolution?: string }>(lockfile).flatMap(
    entry => entry.resolution ?? [],
  );
}

const test = base.extend<object, { installed: Installed }>({
  installed: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use, { project: { name } }) => {
      const [release, frontend] = name.split('-');
      const folder = join(process.env.INSTALL_FOLDER!, name);
      const app = { folder, release, frontend } as StockApp;
      console.log(`Making ${name}, which takes minutes. See ${folder}.log`);
      await createStockApp(app);
      const before = lockedPackages(app);
      await followGuide(app, 'install');
      const locked = { before, after: lockedPackages(app) };
      await followGuide(app, 'module');
      await followGuide(app, 'build');

      const sandbox = await startSandbox({
        portal: false,
        directory: join(RESULTS, `install-${name}`),
      });
      try {
        const KUBECONFIG = sandbox.state.kubeconfig;
        await followGuide(app, 'moduleCluster', { KUBECONFIG });
        const { variables, stop } = await startStockApp(app, sandbox);
        await use({ app, sandbox, variables, locked });
        await stop();
      } finally {
        await sandbox.stop();
      }
    },
    { scope: 'worker', timeout: 45 * 60_000 },
  ],
  baseURL: ({ installed }, use) => use(installed.sandbox.state.portalUrl),
});

// One test, as a failure would have Playwright make the app again for the next.
test('a stock app that follows docs/install.md registers a cluster', async ({
  page,
  installed: { app, sandbox, variables, locked },
}, { project }) => {
  const shoot = (step: string) =>
    page.screenshot({
      path: join(RESULTS, `screenshots/${project.name}-${step}.png`),
      fullPage: true,
      animations: 'disabled',
    });
  const pageErrors: Error[] = [];
  page.on('pageerror', error => pageErrors.push(error));
  const name = 'payments-dev';
  const form = new RegisterForm(page);
  const { card, badge } = cardOf(page);
  const fleet = page.getByRole('region', { name: 'Clusters' });
  const openFleet = () =>
    page
      .getByRole('navigation', { name: 'sidebar nav' })
      .getByRole('link', { name: 'Clusters' })
      .click();

  await test.step('our packages come from files, and bring none of Backstage’s', () => {
    const added = locked.after.filter(each => !locked.before.includes(each));
    const ours = added.filter(each => each.startsWith('@cluster-reg'));
    // The common one is there for each of the two workspaces.
    expect.soft(ours).toHaveLength(7);
    expect.soft(ours.filter(each => !each.includes('@file:'))).toEqual([]);
    expect.soft(added.filter(each => /^@backstage\//.test(each))).toEqual([]);
  });

  await test.step('the form opens a pull request', async () => {
    await page.goto('/');
    await page.getByRole('button', { name: 'Enter' }).click();
    await openFleet();
    await expect(
      fleet.getByRole('link', { name: 'checkout-prod' }),
    ).toBeVisible();
    await shoot('1-fleet');
    await form.press('Register a cluster');
    await form.identify(name);
    await shoot('2-name');
    await form.press('Next');
    await form.component('Tekton').check();
    await expect(form.preview).toContainText('tekton: true');
    const previewed = await form.preview.textContent();
    await shoot('3-set-up');
    await form.press('Review');
    await expect(page.getByRole('row', { name: 'Installs' })).toContainText(
      'CI/CD: Tekton',
    );
    await shoot('4-review');
    await form.submit();
    await shoot('5-submitted');
    expect(await proposedFile(sandbox, name)).toBe(previewed);
  });

  await test.step('the card follows the merge', async () => {
    await page.getByText('Follow its status').click();
    await expect(badge).toHaveText('Proposed');
    let reloads = 0;
    page.on('load', () => reloads++);
    const [pull] = await pullRequestsFor(sandbox, name);
    const { repo } = sandbox.state.gitea;
    await sandbox.gitea.client.mergePullRequest(repo, pull.number);
    await expect(badge).toHaveText('Registered');
    await expect(card.getByText(/^10\.31\.103\.\d+$/)).toBeVisible();
    await expect(card.getByText(`*.${name}.example.org`)).toBeVisible();
    // This app has no webhook, and polls Git only every 30 seconds.
    await expect(
      card.getByRole('listitem').filter({ hasText: 'Merged' }),
    ).toContainText(/ago|now/, { timeout: 15_000 });
    expect(reloads).toBe(0);
    await shoot('6-registered');
  });

  await test.step('the Details tab and the fleet page show the cluster', async () => {
    await page
      .getByRole(app.frontend === 'legacy' ? 'tab' : 'link', {
        name: 'Details',
        exact: true,
      })
      .click();
    await expect(
      page.getByRole('group', { name: `ClusterbookCluster ${name}` }),
    ).toBeVisible();
    await shoot('7-details');
    await openFleet();
    await expect(fleet.getByRole('row', { name })).toContainText('Ready');
  });

  await test.step('the module of docs/extending.md has its editor, check and diagnosis', async () => {
    const journey = new ApiJourney(page, sandbox);
    const tooLarge = 'A public bucket holds at most 100 GiB.';
    await journey.start('bucket', 'pictures');
    await form.choice('Europe').check();
    await form.component('Anyone may read it').check();
    await journey.fill({ 'Size in GiB': '500' });
    await expect(journey.field('Size in GiB')).toHaveAccessibleDescription(
      tooLarge,
    );
    await form.press('Review');
    await expect(page.getByText(/needs a fix/).first()).toContainText(tooLarge);
    await shoot('module-1-refused');

    const session = await page.request.get('/api/auth/guest/refresh');
    const request = runInApp(
      app,
      'node vendor/cluster-registration/clusterreg.cjs request - <<<"$MANIFEST"',
      {
        BACKSTAGE_URL: sandbox.state.portalUrl,
        BACKSTAGE_TOKEN: (await session.json()).backstageIdentity.token,
        MANIFEST: (await form.preview.textContent())!,
      },
    );
    await expect(request).rejects.toThrow(tooLarge);

    await journey.fill({ 'Size in GiB': '50' });
    await journey.submit();
    await expect(badge).toHaveText('Proposed');
    const bucket = {
      apiVersion: 'storage.example.org/v1',
      kind: 'Bucket',
      metadata: { name: 'pictures', namespace: 'team-payments' },
    };
    await journey.merge(bucket);
    await sandbox.kubernetes.client.patchStatus(bucket, {
      conditions: [{ type: 'Ready', status: 'False', reason: 'QuotaExceeded' }],
    });
    await expect(card).toContainText('The storage quota of eu-1 is used up.', {
      timeout: 45_000,
    });
    await shoot('module-2-diagnosed');
    await openFleet();
  });

  await test.step('the agents’ tools are in the actions registry', async () => {
    const path = '/cluster-registration/.backstage/actions/v1/actions';
    const { body } = await portalGet(sandbox, path);
    expect(body.actions).toContainEqual(
      expect.objectContaining({ id: 'cluster-registration:request' }),
    );
  });

  await test.step('the configuration and the doctor pass', async () => {
    await followGuide(app, 'check', variables);
    await form.press('Doctor');
    const doctor = page.getByRole('region', { name: 'Doctor' });
    await expect(doctor).toContainText(/All \d+ checks passed/);
    await shoot('8-doctor');
  });
  expect(pageErrors).toEqual([]);
});
