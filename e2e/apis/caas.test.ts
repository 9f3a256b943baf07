import { cardOf } from '../support/card';
import { HAS_REFERENCE, expect, test } from './fixtures';

test.skip(!HAS_REFERENCE, 'REFERENCE_DIR is not set');

const claim = (group: string, kind: string, name: string) => ({
  apiVersion: `${group}.upbound.io/v1alpha1`,
  kind,
  metadata: { name, namespace: 'team-payments' },
});

test('a CaaS cluster, its control plane and their connector', async ({
  page,
  journey,
  sandbox,
  capture,
}) => {
  test.slow();
  const { client } = sandbox.kubernetes;
  const { card, badge } = cardOf(page);
  const { preview } = journey.form;
  // All three share a name, as they would in real use.
  const cluster = claim('caas', 'Cluster', 'shop');
  const controlPlane = claim('mcp.caas', 'ControlPlane', 'shop');
  const connector = claim('mcp.caas', 'Connector', 'shop');

  await test.step('the cluster’s form asks only what applies', async () => {
    await journey.start('caas-cluster', 'shop');
    await expect(journey.field('Role ARN')).toBeHidden();
    await journey.select('Cloud', 'aws');
    await journey.select('GitOps tool', 'argocd');
    await journey.fill({
      Region: 'europe-west1',
      'Number of nodes': '101',
      'Machine type': 'n1-standard-4',
      'Role ARN': 'arn:aws:iam::1:role/admin',
      Repository: 'https://git.example.org/shop.git',
      'Address of Argo CD': 'argo.example.org',
    });
    await expect(preview).toContainText('roleArn');
    await expect(journey.field('Number of nodes')).toHaveAttribute(
      'aria-invalid',
      'true',
    );
    await capture('caas-cluster-form');
    await journey.fill({ 'Number of nodes': '3' });
    await journey.select('Cloud', 'gcp');
    await journey.select('GitOps tool', 'flux');
    await expect(journey.field('Role ARN')).toBeHidden();
    await expect(journey.field('Address of Argo CD')).toBeHidden();
    await expect(preview).not.toContainText(/roleArn|ingressUrl/);
    await journey.submit();
    await expect(badge).toHaveText('Proposed');

    const { spec } = await journey.merge(cluster);
    expect(spec.parameters).toMatchObject({
      id: 'team-payments-shop',
      cloud: 'gcp',
      gitops: { operator: 'flux', git: { ref: { name: 'HEAD' } } },
    });
    await expect(badge).toHaveText('Provisioning');
    await journey.report(cluster, { Synced: true, Ready: true });
    await expect(badge).toHaveText('Ready');
    await capture('caas-cluster-card');
    await journey.report(cluster, { Synced: true, Ready: false });
    await expect(badge).toHaveText('Provisioning');
  });

  await test.step('the control plane', async () => {
    await journey.start('caas-control-plane', 'shop');
    await journey.fill({
      Organization: 'acme',
      Space: 'space.example.org',
      Group: 'default',
      Configuration: 'caas',
      'Robot Permission': 'owner',
    });
    await journey.submit();
    await journey.merge(controlPlane);
    await expect(badge).toHaveText('Provisioning');
    await client.patch(controlPlane, {
      spec: {
        resourceRef: {
          apiVersion: controlPlane.apiVersion,
          kind: 'XControlPlane',
          name: 'shop-x7k2p',
        },
      },
    });
    await expect(card).toContainText('shop-x7k2p');
  });

  await test.step('the connector is filled in, and says what it waits for', async () => {
    await journey.start('caas-connector', 'shop');
    await journey.select('Cluster', /^shop/);
    await journey.select('Control plane', /^shop/);
    await capture('caas-connector-form');
    await journey.submit();
    const { spec } = await journey.merge(connector);
    expect(spec.parameters).toMatchObject({
      providerConfigName: 'team-payments-shop',
      controlPlaneName: 'shop-x7k2p',
      organizationName: 'acme',
      tokenSecretRef: {
        name: 'shop-control-plane',
        namespace: 'team-payments',
      },
    });
    await expect(card).toContainText('the Cluster shop, which is not ready');
    await expect(card).toContainText('the Control plane shop, which is not');
    await capture('caas-connector-card');
    await journey.report(cluster, { Synced: true, Ready: true });
    await expect(card).not.toContainText('the Cluster shop');
    await expect(card).toContainText('the Control plane shop, which is not');
    await journey.report(controlPlane, { Synced: true, Ready: true });
    await journey.report(connector, { Synced: true, Ready: true });
    await expect(badge).toHaveText('Connected');
  });

  await test.step('forbidden changes are refused before a pull request', async () => {
    const refusalOf = (profile: string, parameters: object) =>
      journey.refusalOf(`${profile}/team-payments/shop`, { parameters });
    expect(await refusalOf('caas-cluster', { cloud: 'azure' })).toContain(
      'cannot move to another cloud',
    );
    expect(
      await refusalOf('caas-control-plane', { organizationName: 'other' }),
    ).toContain('cannot move to another organization');
    expect(
      await refusalOf('caas-connector', { controlPlaneName: 'shop' }),
    ).toContain('No Control plane here has "shop"');
    await card.getByRole('link', { name: 'Change' }).click();
    await expect(
      page.getByText('The connector would stay behind'),
    ).toBeVisible();
    await capture('caas-connector-change');
  });
});
