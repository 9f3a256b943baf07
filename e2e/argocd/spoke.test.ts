import { KINDS, refTo } from '@cluster-registration/sandbox';
import { ApiJourney } from '../apis/ApiJourney';
import { cardOf } from '../support/card';
import { RegisterForm } from '../support/RegisterForm';
import { mergeTitled } from '../support/repository';
import { expect, test } from './fixtures';
import { applicationsOf, installedOn } from './workload';

const name = 'spoke-1';

test('a gitops-bridge cluster, from its form to a healthy add-on, and off again', async ({
  page,
  sandbox,
  cli,
  capture,
}) => {
  const run = async (words: string) => {
    const { code, stdout, stderr } = await cli(words.split(' '));
    expect(code, stderr).toBe(0);
    return stdout + stderr;
  };
  const journey = new ApiJourney(page, sandbox);
  await journey.start('gitops-bridge', name);
  await new RegisterForm(page).component('Vertical Pod Autoscaler').check();
  await journey.select('Environment', 'prod');
  await expect(page.getByText(`addon-${name}-vpa`)).toBeVisible();
  await capture('spoke-form');
  await journey.submit();
  await mergeTitled(sandbox, name);

  const { card, badge } = cardOf(page);
  await expect(badge).toHaveText('Registered', { timeout: 120_000 });
  await expect(
    card.getByRole('listitem').filter({ hasText: 'Vertical Pod' }),
  ).toHaveText(/v1\.0\.0\s*Healthy/);
  await capture('spoke-card');
  expect(await installedOn(sandbox, name)).toEqual({
    'addons-metrics-server': 'v1.0.0',
    'addons-vpa': 'v1.0.0',
  });
  expect(await run('list --component vpa --health Healthy')).toContain(name);

  expect(await run('set --component vpa components.vpa=false')).toContain(
    `addon-${name}-vpa`,
  );
  await mergeTitled(sandbox, name);
  await run(`set ${name} components.vpa=false --wait --timeout 120`);
  expect(await applicationsOf(sandbox, name)).toEqual([
    `addon-${name}-metrics-server`,
  ]);
  // The set preserves its resources.
  expect(await installedOn(sandbox, name)).toHaveProperty('addons-vpa');

  await run(`decommission ${name} --confirm ${name}`);
  await mergeTitled(sandbox, name);
  const secret = refTo(KINDS.secret, `${name}.cluster`, 'argocd');
  await expect
    .poll(() => sandbox.kubernetes.client.get(secret), { timeout: 60_000 })
    .toBeUndefined();
});
