import {
  BUILT_IN_KINDS,
  buildProfile,
  draftChange,
  parseDefinition,
  readYaml,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { KclRuntime, runPipeline } from '@cluster-registration/crossplane';
import { readFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import { installApis } from '../kubernetes/installApis';
import { waitFor } from '../process/waitFor';
import { readDatabaseExample } from '../seed/databaseExample';
import { actingAs, verdictOn } from './__testUtils__/actingAs';
import { manifestsIn, useKubernetes } from './__testUtils__/useKubernetes';

const kubernetes = useKubernetes();
const { manifests, composition } = readDatabaseExample();
const [minimal] = manifestsIn(
  'examples/database/package/examples/minimal.yaml',
);
const profile = buildProfile(
  parseDefinition(
    readYaml(
      readFileSync(inCheckout('examples/profiles/database.yaml'), 'utf8'),
    ).documents[0].value,
    BUILT_IN_KINDS,
  ),
  manifests[0],
  BUILT_IN_KINDS,
);
const database = (name, spec = {}, namespace = 'team-payments') => ({
  ...minimal,
  metadata: { name, namespace },
  spec: { ...minimal.spec, ...spec },
});

beforeAll(() =>
  installApis(kubernetes.client, [
    ...manifestsIn('packages/sandbox/manifests/crds/aws.yaml'),
    ...manifestsIn('packages/sandbox/manifests/crds/crossplane.yaml'),
    ...manifestsIn('packages/sandbox/manifests/platform/1-namespaces.yaml'),
    ...manifests,
  ]),
);

it.each([
  [
    'engine',
    { engine: 'mysql', version: '8.4' },
    'The engine is fixed at creation',
  ],
  ['version', { version: '15' }, 'The version cannot go down'],
  ['storage', { storageGiB: 49 }, 'Storage cannot go down'],
  ['storage-dropped', { storageGiB: undefined }, 'Storage cannot go down'],
  ['growth', { version: '17', storageGiB: 60, size: 'large' }, undefined],
])(
  'tells of a change to %s in the same words as the API server',
  async (name, change, reason) => {
    const previous = await kubernetes.client.apply(
      database(name, { storageGiB: 50 }),
    );
    const next = JSON.parse(
      JSON.stringify(database(name, { storageGiB: 50, ...change })),
    );
    const ours = validateManifest(next, profile, { previous }).map(
      ({ message }) => message,
    );
    const theirs = await kubernetes.client.apply(next).then(
      () => '',
      error => error.message,
    );

    expect(ours.filter(message => message.includes(reason))).toHaveLength(
      reason ? 1 : 0,
    );
    expect(ours.filter(message => !theirs.includes(message))).toEqual([]);
    expect(Boolean(theirs)).toBe(Boolean(reason));
  },
);

describe.each([
  ['its profile', profile, 'The database restarts at once'],
  [
    'a profile that declares nothing',
    buildProfile(
      parseDefinition(
        {
          id: 'bare',
          schema: { xrd: manifests[0].metadata.name },
        },
        BUILT_IN_KINDS,
      ),
      manifests[0],
      BUILT_IN_KINDS,
    ),
    'Changing it restarts the database.',
  ],
])('with %s', (_, served, restart) => {
  it.each([
    ['size', 'large', false],
    ['version', '17', true],
    ['storageGiB', 60, true],
  ])(
    'calls a change of %s one-way if the API server refuses the way back',
    async (field, value, oneWay) => {
      const manifest = database(`${served.id}-${field.toLowerCase()}`);
      const live = await kubernetes.client.apply(manifest);
      const draft = draftChange(
        { ref: manifest.metadata, manifest, live, owners: [] },
        { spec: { [field]: value } },
        { profile: served, target: { grants: [] } },
      );
      await kubernetes.client.apply(draft.manifest);
      const refused = await kubernetes.client.apply(manifest).then(
        () => false,
        () => true,
      );

      const said = draft.consequences.map(({ message }) => message).join('\n');
      expect([refused, said.includes('This cannot be undone')]).toEqual([
        oneWay,
        oneWay,
      ]);
      expect(said.includes(restart)).toBe(field === 'size');
    },
  );
});

it('composes an instance and its security group, in the account of the namespace', async () => {
  const xr = await kubernetes.client.apply(
    database('composed', {}, 'team-platform'),
  );
  const runtime = new KclRuntime();
  const { resources, ready } = await runPipeline({
    composition,
    runtime,
    xr,
  }).finally(() => runtime.close());

  expect(ready).toBe(false);
  expect(
    Object.values(resources).map(({ resource }) => [
      resource.kind,
      resource.spec.providerConfigRef.name,
    ]),
  ).toEqual([
    ['SecurityGroup', 'team-platform-aws'],
    ['SecurityGroupIngressRule', 'team-platform-aws'],
    ['Instance', 'team-platform-aws'],
  ]);
  expect(resources.instance.resource.spec.forProvider).toMatchObject({
    engine: 'postgres',
    engineVersion: '16',
    allocatedStorage: 20,
    vpcSecurityGroupIdSelector: { matchControllerRef: true },
  });
});

it('keeps one team out of another’s', async () => {
  const alice = actingAs(kubernetes.client.connection, 'alice', ['payments']);
  const instance = {
    apiVersion: 'rds.aws.m.upbound.io/v1beta1',
    kind: 'Instance',
  };
  const theirs = await kubernetes.client.apply(
    database('theirs', {}, 'team-platform'),
  );
  await waitFor('the binding', () => alice.apply(database('mine')));

  expect(await verdictOn(alice.list(instance, 'team-payments'))).toBe(
    'allowed',
  );
  const refused = await Promise.all(
    [
      alice.get(theirs),
      alice.delete(theirs),
      alice.apply(database('planted', {}, 'team-platform')),
      alice.list(minimal),
      alice.list(instance, 'team-platform'),
      alice.apply({
        ...instance,
        metadata: { name: 'direct', namespace: 'team-payments' },
      }),
    ].map(verdictOn),
  );
  expect(refused).toEqual(
    refused.map(() => expect.stringContaining('forbidden')),
  );
});
