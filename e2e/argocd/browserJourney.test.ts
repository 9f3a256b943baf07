import { cardOf, openCard } from '../support/card';
import { openForm } from '../support/navigate';
import { RegisterForm } from '../support/RegisterForm';
import { mergeTitled } from '../support/repository';
import { walkJourney } from '../support/walkJourney';
import { expect, test } from './fixtures';
import { applicationsOf, installedOn } from './workload';

const name = 'payments-dev';

// The replicas' test walks the first half in the dark theme, without Argo CD.
test('from the form to running components, and two of them off again', async ({
  page,
  sandbox,
  capture,
}) => {
  const { card, badge } = cardOf(page);
  const line = (title: string) =>
    card.getByRole('listitem').filter({ hasText: title }).first();
  await walkJourney({ page, sandbox, capture }, name, 'light');

  // No waiting here: the card is green already.
  const installed = await installedOn(sandbox, name);
  expect(installed).toEqual({
    'cicd-tekton': 'v1.1.0',
    'network-cert-manager-cluster-ca': 'v1.1.0',
    'network-cert-manager-install': 'v1.1.0',
    'network-cert-manager-selfsigned': 'v1.1.0',
    'network-cilium-gateway': 'v1.1.0',
    'network-cilium-lb': 'v1.1.0',
    'security-kyverno': 'v1.1.0',
  });
  for (const title of ['Load balancer', 'Kyverno']) {
    await expect(line(title)).toHaveText(/v1\.1\.0\s*Healthy/);
  }

  const form = new RegisterForm(page);
  await openForm(page, 'change-cluster', {
    resources: [`fleet/cluster-registration/team-payments/${name}`],
  });
  await form.component('Load balancer').uncheck();
  await form.component('Kyverno').uncheck();
  await expect(
    page.getByText('Argo CD deletes its workloads').last(),
  ).toBeVisible();
  const impact = page.getByRole('group', { name: 'What Argo CD will do' });
  await expect(impact.getByRole('listitem')).toHaveText([
    `Removes cilium-lb-${name} (ApplicationSet cilium-lb-clusterbook): the workloads are deleted.`,
    `Removes kyverno-install-security-${name}, ${name}.security-kyverno (ApplicationSet kyverno-install-security): the workloads are left running.`,
    /^Keeps \d+ Applications besides/,
  ]);
  await capture('change-impact');
  await page.getByRole('checkbox', { name: 'Yes, delete them' }).check();
  await form.press('Review');
  await form.submit();
  await openCard(page, name);
  await expect(line('Kyverno')).toBeVisible();
  await mergeTitled(sandbox, name);

  await expect(line('Load balancer')).toBeHidden({ timeout: 90_000 });
  await expect(line('Kyverno')).toBeHidden();
  await expect(badge).toHaveText('Registered');
  await expect
    .poll(async () => (await applicationsOf(sandbox, name)).join())
    .not.toMatch(/cilium-lb|kyverno/);
  expect(await installedOn(sandbox, name)).toEqual({
    ...installed,
    'network-cilium-lb': undefined,
  });
});
