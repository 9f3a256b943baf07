import type { Sandbox } from '@cluster-registration/sandbox';
import { type Page, expect } from '@playwright/test';
import { parse } from 'yaml';
import { RegisterForm } from './RegisterForm';
import { proposedFile, pullRequestsFor } from './repository';
import { teamSecret } from './teamSecret';

type Stage = {
  page: Page;
  sandbox: Sandbox;
  capture(name: string): Promise<void>;
};

/** The main journey: the form, the pull request, the merge and the live card. */
export async function walkJourney(
  { page, sandbox, capture }: Stage,
  name: string,
  colorScheme: 'light' | 'dark',
) {
  const shoot = (step: string) => capture(`${colorScheme}-${step}`);
  const pageErrors: Error[] = [];
  page.on('pageerror', error => pageErrors.push(error));
  await page.emulateMedia({ colorScheme });

  const form = new RegisterForm(page);
  await page.goto('/');
  await page.getByRole('link', { name: 'Register a cluster' }).click();
  await form.identify(name);
  await page.getByLabel('Description').fill('Where payments tries things out.');
  await shoot('1-name');
  await form.press('Next');

  await form.choice('Web services').check();
  await form.component('Tekton').check();
  await form.component('OpenEBS').uncheck();
  await expect(form.preview).not.toContainText('openebs');
  const previewed = await form.preview.textContent();
  const kubeconfigSecretRef = teamSecret(name);
  expect(parse(previewed!).spec).toEqual({
    kubeconfigSecretRef,
    platform: {
      cicd: { tekton: true },
      network: {
        ciliumLb: true,
        ciliumGateway: true,
        certManagerInstall: true,
        certManagerSelfsigned: true,
        certManagerClusterCa: true,
      },
      security: { kyverno: true },
    },
  });
  const createSecret = `kubectl create secret generic ${kubeconfigSecretRef.name} --namespace argocd`;
  await expect(page.getByText(createSecret)).toBeVisible();
  await shoot('2-set-up');
  await form.press('Review');

  await expect(page.getByRole('row', { name: 'Installs' })).toContainText(
    'CI/CD: Tekton',
  );
  await expect(page.getByRole('row', { name: 'Settings' })).toContainText(
    '10.31.103 (platform default)',
  );
  await shoot('3-review');
  await form.submit();
  await shoot('4-submitted');

  const [pull] = await pullRequestsFor(sandbox, name);
  expect(await proposedFile(sandbox, name)).toBe(previewed);
  expect(pull.body).toContain('`user:default/guest`');
  expect(pull.body).toContain(createSecret);

  await page.getByText('Follow its status').click();
  const card = page.getByRole('region', { name: 'Status' });
  await expect(card.getByRole('status')).toHaveText('Proposed');
  await expect(card.getByText(createSecret)).toBeVisible();
  await expect(
    card.locator('a', { hasText: 'Pull request #' }),
  ).toHaveAttribute('href', pull.html_url);
  await shoot('5-proposed');

  let reloads = 0;
  page.on('load', () => reloads++);
  await sandbox.gitea.client.mergePullRequest(
    sandbox.state.gitea.repo,
    pull.number,
  );
  await expect(card.getByRole('status')).toHaveText('Provisioning');
  await shoot('6-provisioning');
  await expect(card.getByRole('status')).toHaveText('Registered', {
    timeout: 90_000,
  });

  const { status } = await sandbox.kubernetes.client.request<{
    status: { ip: string };
  }>(
    `/apis/cluster.stuttgart-things.com/v1alpha1/namespaces/team-payments/clusterregistrations/${name}`,
  );
  expect(status.ip).toMatch(/^10\.31\.103\.\d+$/);
  await expect(card.locator('a', { hasText: `${name}.yaml` })).toBeVisible();
  await expect(card.getByText(createSecret)).toBeHidden();
  await shoot('7-registered');
  for (const [label, value] of [
    ['IP address', status.ip],
    ['FQDN', `*.${name}.example.org`],
  ]) {
    await expect(card.getByText(value, { exact: true })).toBeVisible();
    await card.getByRole('button', { name: `Copy ${label}` }).click();
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(value);
  }

  // What was ticked is what Argo CD is told, and nothing is left to its opt-out default.
  const secret = await sandbox.kubernetes.client.request<{
    metadata: { labels: object };
  }>(`/api/v1/namespaces/argocd/secrets/cluster-${name}`);
  expect(secret.metadata.labels).toMatchObject({
    'cicd-platform': 'true',
    'cicd-platform/tekton': 'true',
    'cicd-platform/kargo': 'false',
    'storage-platform': 'false',
  });
  expect(reloads).toBe(0);
  expect(pageErrors).toEqual([]);
}
