import {
  CATALOGUE_LIMITS,
  catalogueOfValue,
  DEFAULT_CATALOGUE,
  REGISTRATION_CATALOGUE_RULES,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  buildConfigurations,
  crdFromXrd,
} from '@cluster-registration/crossplane';
import { cloneDeep, times } from 'lodash';
import { eventually } from '../__testUtils__/eventually';
import { KINDS, refTo } from '../kubernetes/kinds';
import { parseManifests } from '../kubernetes/readManifests';
import { borrowSandbox } from '../startSandbox';

jest.setTimeout(120_000);

let sandbox;
let client;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false, kubeconfigDelayMs: 0 });
  client = sandbox.kubernetes.client;
});
afterAll(() => sandbox?.stop());

const apisFor = file =>
  buildConfigurations(
    catalogueOfValue(file, REGISTRATION_CATALOGUE_RULES),
    'For a test.',
  )
    .filter(({ path }) => /^cluster(-registration)?\/apis/.test(path))
    .flatMap(({ path, content }) => parseManifests(content, path));

const xr = (name, spec, kind = 'ClusterRegistration') => ({
  ...refTo(
    { apiVersion: 'cluster.stuttgart-things.com/v1alpha1', kind },
    name,
    'team-payments',
  ),
  spec,
});

const expectLabels = (name, labels) =>
  eventually(async () => {
    const secret = await client.get(
      refTo(KINDS.secret, `cluster-${name}`, 'argocd'),
    );
    expect(secret?.metadata.labels).toMatchObject(labels);
  });

it('has rules within the cost budget for the largest catalogue', async () => {
  const components = times(CATALOGUE_LIMITS.components, at => [
    `component${at}`,
    {
      label: `a-long-prefix.platform.example.org/component-${at}`,
      reserved: at >= 50,
      retired: at < 100 && 'It\'s "gone".\nUse another.',
    },
  ]);
  const groups = {
    all: { label: 'all', components: Object.fromEntries(components) },
  };
  const xrds = apisFor({ groups }).filter(
    ({ kind }) => kind === KINDS.xrd.kind,
  );
  expect(xrds).toHaveLength(2);
  for (const xrd of xrds) {
    await client.apply(xrd, { dryRun: true });
    await client.apply(crdFromXrd(xrd), { dryRun: true });
  }
});

it('adds and retires components under running clusters', async () => {
  const stored = {
    platform: { cicd: { dapr: true } },
    labels: { 'example.org/mesh': 'true', 'example.org/old': 'true' },
    annotations: { 'example.org/size': 'big' },
  };
  await client.apply(xr('stored', stored));
  await expectLabels('stored', stored.labels);

  const file = cloneDeep(DEFAULT_CATALOGUE.source);
  file.groups.cicd.components.dapr.retired = 'Use the mesh.';
  delete file.groups.cicd.components.daprWorkflows.requires;
  file.groups.ours = {
    components: {
      mesh: { label: 'example.org/mesh' },
      cache: { label: 'example.org/cache' },
      old: { label: 'example.org/old', retired: true },
    },
  };
  file.settings.size = { annotation: 'example.org/size', type: 'integer' };
  for (const manifest of apisFor(file)) await client.apply(manifest);

  // Nobody touched it: the new Composition did this.
  await expectLabels('stored', {
    ...stored.labels,
    'cicd-platform/dapr': 'true',
    'example.org/cache': 'false',
  });
  const platform = { ...stored.platform, ours: { cache: true } };
  await eventually(() => client.apply(xr('stored', { ...stored, platform })));
  await expectLabels('stored', { 'example.org/cache': 'true' });

  const attempt = (...args) => client.apply(xr(...args), { dryRun: true });
  const dapr = { platform: stored.platform };
  await expect(attempt('new', dapr)).rejects.toThrow(
    'Dapr is retired. Use the mesh.',
  );
  await expect(attempt('new', { labels: stored.labels })).rejects.toThrow(
    'Old is retired.',
  );
  await eventually(() =>
    expect(
      attempt('new', { ...dapr, source: 'Vault' }, 'Cluster'),
    ).rejects.toThrow('Dapr is retired.'),
  );
  await attempt('new', { ...dapr, adopt: true });

  await client.apply(xr('stored', { adopt: true }));
  await expect(attempt('stored', { ...dapr, adopt: true })).rejects.toThrow(
    'Dapr is retired.',
  );
});
