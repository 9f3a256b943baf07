import { LABEL_SYNTAX } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  HEALTHY,
  reporting,
  useConfiguration,
  VSPHERE,
} from '../../__testUtils__/useConfiguration';

const compose = useConfiguration('rancher-cluster');

const VERSION = 'v1.33.5+rke2r1';
const BARE = { kubernetesVersion: VERSION };
const POOLED = { ...BARE, machinePools: [{ name: 'main' }] };
const environment = { rancher: { vsphere: VSPHERE } };

async function applied(spec, conditions = HEALTHY) {
  const { workspace } = (await compose(spec, { environment })).parts;
  const outputs = { cluster_id: 'c-m-1', kubernetes_version: VERSION };
  return {
    workspace: reporting(workspace, conditions, { atProvider: { outputs } }),
  };
}

it('takes credentials by reference, in its own namespace', async () => {
  const { parts } = await compose({ ...BARE, credentialsSecretName: 'mine' });
  expect(parts.workspace.spec.forProvider.env).toEqual([
    { name: 'RANCHER_URL', secretKeyRef: { name: 'mine', key: 'url' } },
    { name: 'RANCHER_TOKEN_KEY', secretKeyRef: { name: 'mine', key: 'token' } },
  ]);
});

it('gives every XR a state of its own, whose name fits in a label', async () => {
  const long = 'a'.repeat(62);
  const identities = [
    ['a-b', 'c'],
    ['a', 'b-c'],
    ['b', 'b-c'],
    [`${long}1`, long],
    [`${long}2`, long],
  ];
  const names = [];
  for (const [namespace, name] of identities) {
    const { parts } = await compose(BARE, { namespace, name });
    names.push(
      parts.workspace.metadata.annotations['crossplane.io/external-name'],
    );
  }
  expect(new Set(names).size).toBe(identities.length);
  names.forEach(name => expect(name).toMatch(new RegExp(LABEL_SYNTAX.value)));
});

it.each([
  [undefined, ['Observe', 'Create', 'Update'], 'true'],
  [true, ['Observe', 'Create', 'Update', 'Delete'], 'false'],
])(
  'with destroyOnDelete %s, allows %j',
  async (destroyOnDelete, policies, prevented) => {
    const { spec } = (
      await compose({ ...BARE, ...(destroyOnDelete && { destroyOnDelete }) })
    ).parts.workspace;
    expect(spec.managementPolicies).toEqual(policies);
    expect(spec.forProvider.module).toContain(`prevent_destroy = ${prevented}`);
  },
);

it('says which placement the environment lacks', async () => {
  const { status } = await compose(POOLED, {
    environment: { rancher: { vsphere: { ...VSPHERE, template: 7 } } },
  });
  expect(status).toEqual({
    reason: 'PlacementMissing',
    message: expect.stringContaining('lacks rancher.vsphere.template.'),
  });
});

it('keeps the placement of a running cluster when the environment loses it', async () => {
  const observed = await applied(POOLED);
  const { parts, status, ready } = await compose(POOLED, { observed });
  expect(parts.workspace.spec).toEqual(observed.workspace.spec);
  expect(ready).toBe(true);
  expect(status).toMatchObject({
    reason: 'Provisioned',
    clusterId: 'c-m-1',
    connectionSecret: parts.workspace.spec.writeConnectionSecretToRef.name,
  });
});

it('does not call a change done before OpenTofu has seen it', async () => {
  const observed = await applied(POOLED);
  const grown = { ...BARE, machinePools: [{ name: 'main', quantity: 3 }] };
  const reasonFor = async spec =>
    (await compose(spec, { observed, environment })).status.reason;
  expect(await reasonFor(grown)).toBe('Reprovisioning');

  observed.workspace.metadata.generation = 2;
  observed.workspace.status.conditions[0].observedGeneration = 1;
  expect(await reasonFor(POOLED)).toBe('Reprovisioning');
});

it.each([
  [
    'connect failed: cannot resolve variables: Secret "rancher-credentials" not found',
    'CredentialsMissing',
    /team-a\/rancher-credentials must exist/,
  ],
  [
    'create failed: OpenTofu encountered an error. Summary: 409 Conflict. To see the full error run: echo "H4sI" | base64 -d | gunzip',
    'ProvisioningFailed',
    /Summary: 409 Conflict\.$/,
  ],
  [
    'cannot determine creation result - remove the crossplane.io/external-create-pending annotation if it is safe to proceed',
    'ProvisioningFailed',
    /restarted.*from the Workspace edge-rancher/,
  ],
  [
    'observe failed: OpenTofu encountered an error. Summary: Instance cannot be destroyed. To see the full error run: echo',
    'ProvisioningFailed',
    /team-a\/rancher-credentials cannot see it/,
  ],
])('explains "%s"', async (Synced, reason, message) => {
  const observed = await applied(BARE, { Synced });
  expect((await compose(BARE, { observed })).status).toMatchObject({
    reason,
    message: expect.stringMatching(message),
  });
});

it('builds and changes nothing under a misspelt environment', async () => {
  const typo = { ...BARE, environmentConfig: 'typo' };
  const fresh = await compose(typo, { environment });
  expect(Object.keys(fresh.parts)).toEqual(['on-hold']);
  expect(fresh).toMatchObject({
    ready: false,
    status: { reason: 'EnvironmentMissing' },
  });

  const observed = await applied(POOLED);
  const { parts, status } = await compose(typo, { environment, observed });
  expect(parts.workspace.spec).toEqual(observed.workspace.spec);
  expect(status.reason).toBe('EnvironmentMissing');
});
