import {
  catalogueOfValue,
  catalogueOfXrd,
  componentLabels,
  REGISTRATION_CATALOGUE_RULES,
  registrationComponents,
  settingValues,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import fc from 'fast-check';
import { parse } from 'yaml';
import {
  environmentConfig,
  observing,
  registered,
  registration,
} from './__testUtils__/registration';
import { buildConfigurations } from './buildConfigurations';
import { KclRuntime } from './pipeline/KclRuntime';
import { runPipeline } from './pipeline/runPipeline';
import { admit } from './xrd/admit';

const HOSTILE = '${_name} \\${x} "\\ \'{}\'\n\u0001 é😀 """';
const FILE = {
  groups: {
    data: {
      label: 'data-platform',
      title: HOSTILE.slice(0, 12),
      components: {
        backup: { label: 'data/backup', gates: ['data/ready'] },
        volumes: { label: 'data/volumes', mode: 'opt-out' },
        alone: { label: 'a.b/alone', umbrella: false, gates: ['data/ready'] },
      },
    },
    odd: {
      components: {
        words: {
          label: 'on',
          description: HOSTILE,
          values: { enabled: 'yes', disabled: '0' },
          needs: [{ annotation: 'a.b/text', value: HOSTILE }],
        },
        present: { label: 'enable_x', values: 'presence' },
        absent: { label: 'skip_y', values: 'presence', mode: 'opt-out' },
      },
    },
  },
  settings: {
    'backup.days': {
      annotation: 'a.b/days',
      type: 'integer',
      readBy: ['data.backup'],
    },
    'backup.bucket': {
      annotation: 'a.b/bucket',
      readBy: ['data.backup', 'data.alone'],
      required: ['data.backup'],
    },
    debug: { annotation: 'debug', type: 'boolean' },
  },
};

const runtime = new KclRuntime();
afterAll(() => runtime.close());

function build(file) {
  const catalogue = catalogueOfValue(file, REGISTRATION_CATALOGUE_RULES);
  const files = buildConfigurations(catalogue, 'For a test.');
  const [xrd, composition] = ['definition', 'composition'].map(name =>
    parse(
      files.find(
        ({ path }) => path === `cluster-registration/apis/${name}.yaml`,
      ).content,
      { version: '1.1' },
    ),
  );
  const compose = async (spec, environment = {}, object = undefined) => {
    const xr = admit(
      registration({ network: { key: '10.31.103' }, ...spec }),
      xrd,
    );
    const { resources, status, conditions } = await runPipeline({
      runtime,
      composition,
      xr,
      environmentConfigs: [environmentConfig(environment)],
      observed: object ? { 'clusterbook-cluster': object } : {},
    });
    const { resource } = resources['clusterbook-cluster'];
    const { manifest } = resource.spec.forProvider;
    const { message } = conditions.find(
      ({ type }) => type === 'ComponentsValid',
    );
    return { xr, resource, manifest, ...manifest.spec, ...status, message };
  };
  return { catalogue, xrd, compose };
}

const { catalogue, xrd, compose } = build(FILE);

it('lets the portal read the catalogue back from the XRD', () => {
  expect(catalogueOfXrd(xrd).source).toEqual(FILE);
});

it('keeps a catalogue’s text as text in the KCL', async () => {
  const platform = { odd: { words: true } };
  expect((await compose({ platform })).message).toBe(
    `odd.words needs the annotation a.b/text with the value ${HOSTILE}.`,
  );
  const met = await compose({ platform, annotations: { 'a.b/text': HOSTILE } });
  expect(met.message).toBe('Every enabled component has what it needs.');
  expect(met.labels.on).toBe('yes');
});

it('raises the umbrella for an opt-in component, and keeps the others off', async () => {
  const { labels, annotations } = await compose({
    platform: { data: { backup: true } },
    settings: { backup: { days: 0, bucket: 'b' }, debug: false },
  });
  expect(labels).toEqual({
    'auto-project': 'true',
    'data-platform': 'true',
    'data/backup': 'true',
    'data/ready': 'true',
    'data/volumes': 'false',
    'a.b/alone': 'false',
    on: '0',
    skip_y: 'true',
  });
  expect(annotations).toEqual({
    'a.b/days': '0',
    'a.b/bucket': 'b',
    debug: 'false',
  });
});

it('keeps what a cluster set by hand before the catalogue knew it', async () => {
  const spec = {
    labels: { 'data-platform': 'true', 'data/backup': 'true' },
    annotations: { 'a.b/days': 'a week', 'a.b/bucket': '' },
  };
  const environment = {
    labels: { 'a.b/alone': 'true' },
    annotations: { debug: '1', 'a.b/bucket': 'shared' },
  };
  const before = await build({ groups: {} }).compose(spec, environment);
  const after = await compose(spec, environment);
  expect(after.labels).toMatchObject(before.labels);
  // It was on, by its absence.
  expect(after.labels['data/volumes']).toBeUndefined();
  expect(after.annotations).toEqual(before.annotations);
  expect(after.reason).toBe('Creating');
});

it('holds only a new cluster back for a setting that every cluster now needs', async () => {
  const region = { annotation: 'region', required: true };
  const stricter = build({ ...FILE, settings: { region } });
  const first = await compose({});
  const running = observing(first.resource, registered(first.manifest));
  expect((await stricter.compose({})).reason).toBe('SettingMissing');
  expect(await stricter.compose({}, {}, running)).toMatchObject({
    reason: 'Registered',
    message: 'every cluster needs settings.region.',
  });
});

it('writes the labels and annotations that the portal predicts', async () => {
  const some = fields =>
    fc.record(fields, { requiredKeys: [], noNullPrototype: true });
  const each = (keys, values) =>
    some(Object.fromEntries(keys.map(key => [key, values])));
  const inherited = {
    labels: each(
      [
        'data-platform',
        'data/ready',
        ...catalogue.components.map(({ label }) => label),
      ],
      fc.constantFrom('true', 'false', 'yes', ''),
    ),
    annotations: each(
      ['a.b/days', 'a.b/bucket', 'debug'],
      fc.constantFrom('', '1', 'no'),
    ),
    settings: some({
      backup: some({
        days: fc.constantFrom(0, -1, 1e7),
        bucket: fc.constantFrom('', 'b'),
      }),
      debug: fc.boolean(),
    }),
  };
  const platform = some({
    data: each(['backup', 'volumes', 'alone'], fc.boolean()),
    odd: each(['words', 'present', 'absent'], fc.boolean()),
  });
  const profile = { components: registrationComponents(catalogue) };
  await fc.assert(
    fc.asyncProperty(
      some({ ...inherited, platform }),
      some(inherited),
      async (spec, environment) => {
        const {
          xr,
          labels,
          annotations = {},
        } = await compose(spec, environment);
        expect(labels).toEqual({
          'auto-project': 'true',
          ...componentLabels(profile, xr, environment),
        });
        const values = settingValues(profile, xr, environment);
        const expected = { ...environment.annotations, ...spec.annotations };
        for (const { path, annotation } of catalogue.settings) {
          if (values.has(path)) expected[annotation] = values.get(path).value;
        }
        expect(annotations).toEqual(expected);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});
