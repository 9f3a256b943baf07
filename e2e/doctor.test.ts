import { inEachLayout, overflowOf } from './support/card';
import { expectAccessible } from './support/expectAccessible';
import { expect, test } from './support/fixtures';
import { startGateway } from './support/startGateway';

const role = {
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'Role',
  metadata: { name: 'too-much', namespace: 'argocd' },
  rules: [{ apiGroups: [''], resources: ['secrets'], verbs: ['get', 'list'] }],
};
const binding = {
  apiVersion: role.apiVersion,
  kind: 'RoleBinding',
  metadata: role.metadata,
  roleRef: {
    apiGroup: 'rbac.authorization.k8s.io',
    kind: 'Role',
    name: 'too-much',
  },
  subjects: [
    {
      kind: 'ServiceAccount',
      name: 'cluster-registration-proxy',
      namespace: 'backstage',
    },
  ],
};

test.use({ freshBrowser: true });

test('the doctor passes the sandbox, and finds a gateway that buffers and a proxy that reads Secrets', async ({
  page,
  context,
  sandbox,
  cli,
  capture,
}) => {
  const { client } = sandbox.kubernetes;
  const gateway = await startGateway(context, sandbox.state.portalUrl);
  const doctor = page.getByRole('region', { name: 'Doctor' });
  const row = (title: string) =>
    doctor.getByRole('listitem').filter({ hasText: title });
  const viaGateway = { BACKSTAGE_URL: gateway.url };

  try {
    await page.goto('/clusters');
    const [healthy] = await Promise.all([
      cli(['doctor', '--strict'], viaGateway),
      page.getByRole('button', { name: 'Doctor' }).click(),
    ]);
    expect(healthy.stdout).toMatch(/ok +Proxy streams/);
    expect(healthy.stdout).toContain('0 with a warning, 0 failed, 0 not run.');
    expect(healthy.code).toBe(0);
    await expect(doctor.getByRole('alert')).toHaveText(
      /^All \d+ checks passed$/,
    );
    await capture('doctor-passed');

    gateway.mode = 'buffering';
    await client.apply(role);
    await client.apply(binding);
    const [broken] = await Promise.all([
      cli(['doctor', '--json'], viaGateway),
      doctor.getByRole('button', { name: 'Check again' }).click(),
    ]);
    const { checks } = JSON.parse(broken.stdout).targets[0];
    expect(checks.filter(({ outcome }) => outcome !== 'passed')).toMatchObject([
      { id: 'proxy-streams', outcome: 'failed' },
      { id: 'proxy-confined', outcome: 'failed' },
    ]);
    expect(broken.code).toBe(1);
    expect(broken.stdout).not.toContain(sandbox.state.ciToken);
    await inEachLayout(page, async layout => {
      await expect(doctor.getByRole('alert')).toContainText(
        '2 failed, 0 not run',
      );
      await expect(row('Proxy streams')).toContainText(
        /Failed.*held back.*Fix:.*buffering/,
      );
      await expect(row('Proxy is confined')).toContainText('secrets in argocd');
      await expectAccessible(doctor);
      expect(await overflowOf(doctor)).toBe(0);
      await capture(`doctor-${layout}`);
    });

    await doctor.getByRole('button', { name: 'All clusters' }).click();
    await expect(page).toHaveURL(/\/clusters$/);
  } finally {
    gateway.stop();
    await client.delete(binding);
    await client.delete(role);
  }
});
