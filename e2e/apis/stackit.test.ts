import { cardOf } from '../support/card';
import { openForm } from '../support/navigate';
import { REFERENCE_SCHEMAS } from './apis';
import { HAS_REFERENCE, expect, readReference, test } from './fixtures';

test.skip(!HAS_REFERENCE, 'REFERENCE_DIR is not set');

const PROJECT = '00000000-0000-0000-0000-000000000000';
const OWN_NETWORK = '11111111-1111-1111-1111-111111111111';
const NEW_NETWORK = '22222222-2222-2222-2222-222222222222';
const MANAGED = 'Create a network for me';

const stackit = (name: string) => ({
  apiVersion: 'infrastructure.cluster.x-k8s.io/v1alpha1',
  kind: 'StackitCluster',
  metadata: { name, namespace: 'team-payments' },
});

/** The CRD as the provider's proposal for managed networks describes it. */
function withManagedNetworks() {
  const [crd] = readReference(REFERENCE_SCHEMAS['stackit-cluster']);
  const { spec, status } =
    crd.spec.versions[0].schema.openAPIV3Schema.properties;
  spec.required = spec.required.filter(name => name !== 'network');
  delete spec.properties.network.required;
  status.properties.network = {
    type: 'object',
    properties: { id: { type: 'string' }, managed: { type: 'boolean' } },
  };
  return crd;
}

test('a STACKIT cluster, before and after its CRD can manage networks', async ({
  page,
  journey,
  sandbox,
  capture,
}) => {
  test.slow();
  const { card, badge } = cardOf(page);
  const { form } = journey;
  const answers = { 'Project ID': PROJECT, Region: 'eu01', Credentials: 'key' };

  await test.step('the released CRD offers only an own network', async () => {
    await journey.start('stackit-cluster', 'own-net');
    await expect(form.choice('Use my network')).toBeChecked();
    await expect(form.choice(MANAGED)).toBeHidden();
    await journey.fill({ ...answers, 'Network ID': OWN_NETWORK });
    await journey.submit();
    await journey.merge(stackit('own-net'));
    await expect(card).toContainText(OWN_NETWORK);
    await journey.report(stackit('own-net'), {
      Ready: false,
      CredentialsReady: 'The key has expired.',
    });
    await expect(badge).toHaveText('Blocked');
    await expect(card).toContainText('Check the Secret key.');
    await expect(card).toContainText('The key has expired.');
  });

  await test.step('an upgraded CRD offers both, without a restart', async () => {
    await sandbox.kubernetes.client.apply(withManagedNetworks());
    await expect
      .poll(async () =>
        JSON.stringify(
          await journey.call(
            '/cluster-registration/form?profile=stackit-cluster',
          ),
        ),
      )
      .toContain(MANAGED);
    await journey.start('stackit-cluster', 'new-net');
    await expect(form.choice(MANAGED)).toBeChecked();
    await journey.fill(answers);
    await form.choice('Use my network').click();
    await form.press('Review');
    await expect(
      page.getByText(/needs a fix.*Network ID/).first(),
    ).toBeVisible();
    await journey.fill({ 'Network ID': OWN_NETWORK });
    await capture('stackit-form');
    await form.choice(MANAGED).click();
    await journey.submit();
    const { spec } = await journey.merge(stackit('new-net'));
    expect(spec.network).toBeUndefined();
    await expect(badge).toHaveText('Provisioning');
    await journey.report(
      stackit('new-net'),
      { Ready: true },
      {
        network: { id: NEW_NETWORK, managed: true },
        apiServerLoadBalancerID: 'lb-1',
      },
    );
    await expect(badge).toHaveText('Ready');
    await expect(card).toContainText(NEW_NETWORK);
    await expect(card).toContainText(/Managed network\s*Yes/i);
    await capture('stackit-card');
  });

  await test.step('neither the mode nor the network can change', async () => {
    const refusalOf = (name: string, spec: object) =>
      journey.refusalOf(`stackit-cluster/team-payments/${name}`, spec);
    for (const [name, network] of [
      ['new-net', { id: NEW_NETWORK }],
      ['own-net', { id: NEW_NETWORK }],
      ['own-net', null],
    ] as const) {
      expect(await refusalOf(name, { network })).toContain('keeps the network');
    }
    expect(
      await refusalOf('new-net', {
        apiServerLoadBalancer: { enabled: false },
        controlPlaneEndpoint: { host: 'api.example.org' },
      }),
    ).toContain('The load balancer exists');
    await card.getByRole('link', { name: 'Change' }).click();
    await expect(page.getByText('keeps the network')).toBeVisible();
    await expect(form.choice('Use my network')).toBeHidden();
    await capture('stackit-change');
  });

  await test.step('decommissioning says whether the network goes too', async () => {
    for (const [name, note] of [
      ['new-net', 'was created for it, and is deleted too'],
      ['own-net', 'is your own, and stays'],
    ]) {
      await openForm(page, 'decommission-cluster', {
        resource: `fleet/stackit-cluster/team-payments/${name}`,
      });
      await expect(page.getByText(note).first()).toBeVisible();
    }
    await capture('stackit-decommission');
  });
});
