import {
  applyMergePatch,
  formatErrors,
  registrationProfile,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { eventually } from '../__testUtils__/eventually';
import { useKubernetes } from './__testUtils__/useKubernetes';

const kubernetes = useKubernetes();

let count = 0;
const registration = (spec, name = `edge-${++count}`) => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: { name, namespace: 'default' },
  spec,
});

const refusalOf = request =>
  request.then(
    () => '',
    error => error.message,
  );

/** The API server's verdict on a new XR, and the portal's. Empty means accepted. */
async function verdicts(xr) {
  return {
    server: await refusalOf(kubernetes.client.apply(xr, { dryRun: true })),
    portal: formatErrors(
      validateManifest(xr, registrationProfile, { previous: 'unknown' }),
    ),
  };
}

async function verdictsOnChange(spec, status, change) {
  const { client } = kubernetes;
  const xr = registration(spec);
  await client.apply(xr);
  const previous = await client.patchStatus(xr, status);
  const changed = applyMergePatch(xr, { spec: change });
  return {
    server: await refusalOf(client.apply(changed)),
    portal: formatErrors(
      validateManifest(changed, registrationProfile, { previous }),
    ),
  };
}

const ACCEPTED = { server: '', portal: '' };
const refusedWith = words => ({
  server: expect.stringContaining(words),
  portal: expect.stringContaining(words),
});

const CB = 'clusterbook.stuttgart-things.com';
const ENRICH = { existingSecretRef: { name: 'known' } };
const POOL = { network: { key: '10.31.103' } };

describe('a new registration', () => {
  it.each([
    [{}],
    [{ clusterType: 'kind' }],
    [{ clusterType: 'kind', ...POOL, server: { address: 'FQDN' } }],
    [{ network: { skipReservation: true } }],
    [
      {
        network: { lbRange: { count: 2 } },
        server: { address: 'IP', port: 443 },
      },
    ],
    [
      {
        ...ENRICH,
        labels: { env: 'dev' },
        platform: { cicd: { tekton: false } },
      },
    ],
    [
      {
        labels: {
          'example.org/tier': '',
          'homerun2-pr-preview': 'true',
          'cicd-platform/newer': 'false',
        },
      },
    ],
    [
      {
        labels: Object.fromEntries(
          Array.from({ length: 64 }, (_, n) => [
            `${'a.'.repeat(120)}org/key-${n}`,
            'v',
          ]),
        ),
      },
    ],
    [{ managementPolicies: ['Observe'] }],
    [{ managementPolicies: ['Delete', 'Update', 'Create', 'Observe'] }],
    // What a component requires is the catalogue's business.
    [
      {
        platform: {
          network: { ciliumGateway: true },
          cicd: { openebs: true },
          storage: { openebs: true },
        },
      },
    ],
  ])('is accepted: case %#', async spec => {
    expect(await verdicts(registration(spec))).toEqual(ACCEPTED);
  });

  it.each([
    ['not both', { ...ENRICH, kubeconfigSecretRef: { name: 'a' } }],
    [
      'Components cannot be switched on',
      { ...ENRICH, platform: { security: { kyverno: true } } },
    ],
    [
      'Components cannot be switched on',
      { ...ENRICH, platform: { kind: { exposeExternal: true } } },
    ],
    [
      'cannot contain a slash',
      { ...ENRICH, labels: { 'example.org/tier': 'a' } },
    ],
    [
      'need a reserved address',
      { clusterType: 'kind', server: { address: 'IP' } },
    ],
    [
      'need a reserved address',
      { network: { skipReservation: true }, server: { address: 'FQDN' } },
    ],
    [
      'FQDN needs a DNS name',
      { network: { createDNS: false }, server: { address: 'FQDN' } },
    ],
    [
      'A count needs a pool',
      { clusterType: 'kind', network: { lbRange: { count: 2 } } },
    ],
    ['either count, or both', { network: { lbRange: {} } }],
    ['either count, or both', { network: { lbRange: { start: '10.0.0.1' } } }],
    [
      'either count, or both',
      { network: { lbRange: { count: 1, start: '10.0.0.1' } } },
    ],
    ['"bad key!" is not valid', { labels: { 'bad key!': 'a' } }],
    ['"a/b/c" is not valid', { annotations: { 'a/b/c': 'a' } }],
    ['is not valid', { labels: { ['a'.repeat(64)]: 'a' } }],
    ['is not valid', { labels: { [`${'a'.repeat(254)}/b`]: 'a' } }],
    [
      '"cicd-platform/tekton" belongs to a typed field',
      { labels: { 'cicd-platform/tekton': 'true' } },
    ],
    [
      '"network-platform" belongs to a typed field',
      { labels: { 'network-platform': 'true' } },
    ],
    [
      '"auto-project" belongs to a typed field',
      { labels: { 'auto-project': 'false' } },
    ],
    [
      'belongs to a typed field',
      { annotations: { [`${CB}/vault-server`]: 'a' } },
    ],
    [
      'written by the operator',
      { labels: { [`${CB}/allocation-ip`]: '10.0.0.1' } },
    ],
    ['written by the operator', { annotations: { [`${CB}/fqdn`]: 'a' } }],
    ['Observe is required', { managementPolicies: ['Create'] }],
    ['Observe is required', { managementPolicies: [] }],
    ['without Create', { managementPolicies: ['Observe', 'Update', 'Delete'] }],
    ['managementPolicies', { managementPolicies: ['Observe', 'Observe'] }],
    ['managementPolicies', { managementPolicies: ['*'] }],
    ['spec.labels.env', { labels: { env: 'two words' } }],
    ['spec.network.key', { network: { key: '10.31.103.0' } }],
    ['spec.network.key', { network: { key: '10.31.256' } }],
    [
      'spec.settings.nfs.share',
      { settings: { nfs: { share: "/a'\nkind: Secret" } } },
    ],
    ['tektn', { platform: { cicd: { tektn: true } } }],
    ['tekton', { platform: { cicd: { tekton: 'false' } } }],
  ])('is refused with "%s": case %#', async (words, spec) => {
    expect(await verdicts(registration(spec))).toEqual(refusedWith(words));
  });

  it.each(['edge.one', 'Edge_1', '-edge', 'edge-', 'a'.repeat(64)])(
    'is refused the name %s',
    async name => {
      expect(await verdicts(registration({}, name))).toEqual(
        refusedWith('metadata.name'),
      );
    },
  );

  it('gets no default that would beat the environment', async () => {
    const { spec } = await kubernetes.client.apply(registration({}), {
      dryRun: true,
    });
    expect(spec.network).toEqual({
      skipReservation: false,
      releaseOnDelete: false,
    });
    expect(Object.keys(spec).sort()).toEqual([
      'adopt',
      'autoProject',
      'clusterType',
      'environmentConfig',
      'managementPolicies',
      'network',
      'platform',
      'server',
    ]);
  });
});

describe('server-side apply', () => {
  it('can withdraw a management policy that came from the default', async () => {
    const xr = registration({});
    await kubernetes.client.apply(xr);
    const managementPolicies = ['Observe'];
    const { spec } = await kubernetes.client.apply({
      ...xr,
      spec: { managementPolicies },
    });
    expect(spec.managementPolicies).toEqual(managementPolicies);
  });
});

describe('a change', () => {
  const pinned = {
    networkKey: '10.31.103',
    networkProviderConfig: 'default',
    argocdNamespace: 'argocd',
    providerConfigRef: 'default',
  };
  const REGISTERED = { registered: true, pinned };

  describe.each([
    ['spec.network.key', POOL, { network: { key: '10.31.104' } }],
    ['spec.network.key', {}, { network: { key: '10.31.104' } }],
    [
      'spec.network.providerConfig',
      {},
      { network: { providerConfig: 'other' } },
    ],
    ['spec.argocdNamespace', {}, { argocdNamespace: 'other' }],
    ['spec.providerConfigRef', {}, { providerConfigRef: 'other' }],
    ['spec.clusterType', {}, { clusterType: 'kind' }],
    ['spec.clusterType', { clusterType: 'talos' }, { clusterType: null }],
    [
      'spec.network.skipReservation',
      {},
      { network: { skipReservation: true } },
    ],
    [
      'spec.network.skipReservation',
      { network: { skipReservation: true } },
      { network: null },
    ],
    ['spec.existingSecretRef', {}, ENRICH],
    ['spec.existingSecretRef', ENRICH, { existingSecretRef: null }],
  ])('to %s, from %j', (field, spec, change) => {
    it('is accepted before registration', async () => {
      expect(
        await verdictsOnChange(spec, { registered: false }, change),
      ).toEqual(ACCEPTED);
    });

    it.each([true, false])(
      'is refused once pinned, with registered: %s',
      async registered => {
        expect(
          await verdictsOnChange(spec, { registered, pinned }, change),
        ).toEqual(refusedWith(field));
      },
    );
  });

  it('cannot give a pool to a cluster that was registered without one', async () => {
    const status = { registered: true, pinned: { argocdNamespace: 'argocd' } };
    expect(
      await verdictsOnChange({ clusterType: 'kind' }, status, POOL),
    ).toEqual(refusedWith('spec.network.key'));
  });

  it.each([
    [
      'writes the pinned values down',
      {},
      {
        network: { key: '10.31.103', providerConfig: 'default' },
        argocdNamespace: 'argocd',
        providerConfigRef: 'default',
      },
    ],
    ['leaves a pinned value out', POOL, { network: null }],
    [
      'names another kubeconfig',
      {},
      { kubeconfigSecretRef: { name: 'other' } },
    ],
    [
      'switches a component on',
      POOL,
      { platform: { security: { kyverno: true } } },
    ],
  ])('is accepted when it %s', async (_, spec, change) => {
    expect(await verdictsOnChange(spec, REGISTERED, change)).toEqual(ACCEPTED);
  });

  it('never blocks a status write or a deletion, even when spec and pins disagree', async () => {
    const { client } = kubernetes;
    const xr = registration({
      network: { key: '10.0.0', providerConfig: 'a' },
      argocdNamespace: 'b',
      providerConfigRef: 'c',
    });
    await client.apply({
      ...xr,
      metadata: { ...xr.metadata, finalizers: ['example.org/hold'] },
    });
    await client.patchStatus(xr, REGISTERED);
    await client.patchStatus(xr, { reason: 'Registered' });
    await client.patch(xr, {
      spec: {
        crossplane: { compositionRef: { name: 'cluster-registration' } },
      },
    });

    await client.delete(xr);
    await client.patchStatus(xr, { registered: false });
    await client.patch(xr, { metadata: { finalizers: null } });
    expect(await client.get(xr)).toBeUndefined();
  });
});

describe('a load balancer range', () => {
  const ranged = (start, stop) =>
    registration({ network: { lbRange: { start, stop } } });

  it.each([
    ['10.0.0.9', '10.0.0.100'],
    ['10.0.0.9', '10.0.0.9'],
    ['9.255.255.255', '200.0.0.0'],
  ])('may run from %s to %s', async (start, stop) => {
    expect(await verdicts(ranged(start, stop))).toEqual(ACCEPTED);
  });

  it.each([
    ['10.0.0.100', '10.0.0.20'],
    ['10.0.1.1', '10.0.0.255'],
  ])('may not run from %s to %s', async (start, stop) => {
    expect(await verdicts(ranged(start, stop))).toEqual(
      refusedWith('ends before it starts'),
    );
  });

  it('blocks no status write or deletion if it is older than the rule', async () => {
    const { client } = kubernetes;
    const crd = await client.get({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: 'clusterregistrations.cluster.stuttgart-things.com' },
    });
    const versions = structuredClone(crd.spec.versions);
    const { spec } = versions[0].schema.openAPIV3Schema.properties;
    delete spec.properties.network.properties.lbRange[
      'x-kubernetes-validations'
    ];
    const xr = ranged('10.0.0.2', '10.0.0.1');
    xr.metadata.finalizers = ['example.org/hold'];
    await client.patch(crd, { spec: { versions } });
    await eventually(() => client.apply(xr));
    await client.patch(crd, { spec: { versions: crd.spec.versions } });
    await eventually(async () =>
      expect((await verdicts(ranged('10.0.0.2', '10.0.0.1'))).server).toContain(
        'ends before',
      ),
    );

    await client.patchStatus(xr, { registered: true });
    await client.delete(xr);
    await client.patch(xr, { metadata: { finalizers: null } });
    expect(await client.get(xr)).toBeUndefined();
  });
});
