import { writeFileSync } from 'node:fs';
import { stringify } from 'yaml';
import { cardOf } from '../support/card';
import { HAS_REFERENCE, expect, readReference, test } from './fixtures';

test.skip(!HAS_REFERENCE, 'REFERENCE_DIR is not set');

const workload = {
  apiVersion: 'cluster.x-k8s.io/v1beta2',
  kind: 'Cluster',
  metadata: { name: 'workload', namespace: 'team-payments' },
};
const variable = (name, required, openAPIV3Schema) => ({
  name,
  definitions: [{ from: 'inline', required, schema: { openAPIV3Schema } }],
});

test('a class with the short form, and a cluster from that class', async ({
  page,
  journey,
  sandbox,
  cli,
  capture,
}, testInfo) => {
  test.slow();
  const { client } = sandbox.kubernetes;
  const [config] = readReference('cluster-api/examples/extensionconfig.yaml');
  await client.apply(config);
  await client.patchStatus(config, {
    handlers: Object.entries({
      generate: 'GeneratePatches',
      discover: 'DiscoverVariables',
    }).map(([name, hook]) => ({
      name: `${name}.test-extension`,
      requestHook: {
        apiVersion: 'hooks.runtime.cluster.x-k8s.io/v1alpha1',
        hook,
      },
    })),
  });

  const [example] = readReference(
    'cluster-api/examples/clusterclass-quick-start-runtimesdk.yaml',
  );
  const patches = [
    {
      name: 'defaults',
      external: { extension: 'test-extension', settings: { tier: 'gold' } },
    },
  ];
  const blueprint = {
    ...example,
    metadata: { name: 'blueprint', namespace: 'team-platform' },
    spec: { ...example.spec, upgrade: undefined, patches },
  };
  const file = testInfo.outputPath('class.yaml');
  writeFileSync(file, stringify(blueprint));
  await journey.served('capi-cluster-class');
  const requested = await cli(['request', file, '--owner=platform']);
  expect([requested.code, requested.stderr]).toEqual([
    0,
    expect.stringContaining('leaves out team-platform'),
  ]);
  expect((await journey.merge(blueprint)).spec.patches[0].external).toEqual({
    generatePatchesExtension: 'generate.test-extension',
    discoverVariablesExtension: 'discover.test-extension',
    settings: { tier: 'gold' },
  });
  await journey.report(
    blueprint,
    { VariablesReady: true },
    {
      variables: [
        variable('imageRepository', true, {
          type: 'string',
          description: 'Where the nodes pull images from.',
        }),
        variable('diskSize', false, {
          type: 'integer',
          minimum: 10,
          default: 20,
        }),
      ],
    },
  );

  await journey.start('capi-cluster', 'workload');
  await journey.form.choice('blueprint').check();
  await journey.fill({
    'Image repository': 'kindest',
    'Disk size': '5',
    'Kubernetes version': 'v1.32.1',
  });
  await expect(page.getByText('Must be at least 10').first()).toBeVisible();
  await journey.fill({ 'Disk size': '40' });
  await capture('capi-form');
  await journey.submit();
  expect((await journey.merge(workload)).spec).toEqual({
    topology: {
      classRef: { name: 'blueprint', namespace: 'team-platform' },
      version: 'v1.32.1',
      variables: [
        { name: 'imageRepository', value: 'kindest' },
        { name: 'diskSize', value: 40 },
      ],
    },
  });

  const { card, badge } = cardOf(page);
  await journey.report(
    workload,
    { Available: 'The control plane is starting.' },
    { phase: 'Provisioning' },
  );
  await expect(card).toContainText('The control plane is starting.');
  await journey.report(
    workload,
    { Available: true },
    { phase: 'Provisioned', initialization: { controlPlaneInitialized: true } },
  );
  await expect(badge).toHaveText('Available');

  const [down, leap] = await Promise.all(
    ['v1.31.9', 'v1.34.0'].map(version =>
      cli(['set', 'workload', `topology.version=${version}`]),
    ),
  );
  expect([down.code, down.stderr]).toEqual([
    1,
    expect.stringContaining('cannot fall'),
  ]);
  expect([leap.code, leap.stderr]).toEqual([
    1,
    expect.stringContaining('one minor at most'),
  ]);
  expect(await journey.openPullRequests('workload')).toEqual([]);
  const next = await cli([
    ...['set', 'workload', 'topology.version=v1.33.0'],
    'topology.variables.diskSize.value=50',
  ]);
  expect(next.code, next.stderr).toBe(0);
  await journey.merge(workload);
  const live = () => client.get(workload);
  await expect
    .poll(async () => (await live()).spec.topology.variables)
    .toEqual([
      { name: 'imageRepository', value: 'kindest' },
      { name: 'diskSize', value: 50 },
    ]);
});
