import fc from 'fast-check';
import cloneDeep from 'lodash/cloneDeep';
import mapValues from 'lodash/mapValues';
import pickBy from 'lodash/pickBy';
import set from 'lodash/set';
import { catalogueLabels } from '../../engine/components/labels';
import { catalogueOfValue } from '../../engine/components/parseCatalogue';
import { hasErrors } from '../../engine/findings/findings';
import { draftChange } from '../../engine/flows/change/draftChange';
import { applyMergePatch } from '../../engine/manifest/json';
import { withCode } from '../../engine/profile/declared/withCode';
import { validateManifest } from '../../engine/profile/validateManifest';
import { compareXrd } from '../doctor/compareXrd';
import { DEFAULT_CATALOGUE } from './catalogue/defaultCatalogue';
import {
  CATALOGUE_ANNOTATION,
  catalogueOfXrd,
  embedCatalogue,
} from './catalogue/embeddedCatalogue';
import { REGISTRATION_CATALOGUE_RULES } from './catalogue/registrationComponents';
import { schemaWithComponents } from './catalogue/schemaWithComponents';
import { CLUSTER_REGISTRATION } from './constants';
import { registrationSchema } from './generated/schema';
import { convertCluster } from './import/convertCluster';
import {
  registrationProfile,
  registrationProfileFor,
} from './registrationProfile';
import { resolveRegistration } from './settings/resolveRegistration';

const parse = file => catalogueOfValue(file, REGISTRATION_CATALOGUE_RULES);
const { source } = DEFAULT_CATALOGUE;

// What 0.1.0 knew is what is reserved.
const FIRST = parse({
  groups: mapValues(pickBy(source.groups, 'reserved'), group => ({
    ...group,
    components: mapValues(pickBy(group.components, 'reserved'), entry => ({
      ...entry,
      excludes: entry.excludes?.filter(
        id =>
          DEFAULT_CATALOGUE.components.find(each => each.id === id).reserved,
      ),
    })),
  })),
  settings: pickBy(source.settings, 'reserved'),
});

const file = cloneDeep(FIRST.source);
file.groups.storage.components.backup = { label: 'storage-platform/backup' };
file.groups.storage.components.tape = {
  label: 'tape',
  umbrella: false,
  retired: true,
};
file.groups.watch = {
  label: 'watch',
  components: { logs: { label: 'watch/logs', mode: 'opt-out' } },
};
file.settings.keep = {
  annotation: 'keep',
  type: 'integer',
  readBy: ['storage.backup'],
  required: true,
};
const OWN = parse(file);
const profile = registrationProfileFor(OWN);

const owner = 'group:default/a';
const manifest = spec => ({
  apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
  kind: 'ClusterRegistration',
  metadata: {
    name: 'edge',
    namespace: 'a',
    annotations: { 'backstage.io/owner': owner },
  },
  spec: { network: { key: '10.0.1' }, ...spec },
});
const validate = (spec, previous = 'none', against = profile) =>
  validateManifest(manifest(spec), against, { related: [], previous });
const codes = findings => findings.map(each => `${each.severity} ${each.code}`);

it.each([
  ['the default catalogue', DEFAULT_CATALOGUE],
  ['a team’s own', OWN],
])(
  'keeps the labels, annotations and validity of a first-release manifest under %s',
  (_, catalogue) => {
    const known = catalogueLabels(FIRST);
    const keys = catalogueLabels(catalogue).filter(
      key => !known.includes(key) && key !== 'tape',
    );
    const labels = fc.dictionary(
      fc.constantFrom('env', ...keys),
      fc.constantFrom('true', 'false', 'other'),
    );
    const notes = fc.dictionary(
      fc.constantFrom(
        'note',
        ...catalogue.settings
          .filter(each => !each.reserved)
          .map(each => each.annotation),
      ),
      fc.constantFrom('3', 'any text', ''),
    );
    const toggles = fc.subarray(FIRST.components, { maxLength: 3 });
    const [first, later] = [FIRST, catalogue].map(each =>
      registrationProfileFor(each),
    );
    fc.assert(
      fc.property(
        toggles,
        labels,
        labels,
        notes,
        (on, plain, inherited, annotations) => {
          const spec = { labels: plain, annotations };
          on.forEach(({ id }) => set(spec, `platform.${id}`, true));
          const [was, is] = [FIRST, catalogue].map(each =>
            resolveRegistration(manifest(spec), { labels: inherited }, each),
          );
          expect(is.allLabels).toMatchObject(was.allLabels);
          expect(is.allAnnotations).toEqual(was.allAnnotations);
          expect(hasErrors(validate(spec, 'none', later))).toBe(
            hasErrors(validate(spec, 'none', first)),
          );
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  },
);

describe('a change beside a plain label', () => {
  const target = {
    id: 'fleet',
    grants: [{ owner, namespaces: ['a'], secrets: [], privileged: true }],
    privilegedLabels: [],
    reservedSecrets: [],
  };
  const change = (spec, patch) =>
    draftChange(
      {
        ref: {
          target: 'fleet',
          profile: profile.id,
          namespace: 'a',
          name: 'edge',
        },
        manifest: manifest({
          managementPolicies: ['Observe', 'Create', 'Update'],
          ...spec,
        }),
        live: 'unknown',
        owners: [owner],
      },
      { spec: patch },
      { profile, target, related: [] },
    );
  const said = ({ consequences }) =>
    consequences.map(({ code, component }) => `${code} ${component}`);
  const PLAIN = {
    platform: { storage: { longhorn: true } },
    labels: { 'storage-platform/backup': 'true' },
  };

  it('keeps the umbrella over it when the last toggle goes off', () => {
    const draft = change(PLAIN, { platform: { storage: { longhorn: false } } });
    expect(hasErrors(draft.findings)).toBe(false);
    expect(
      resolveRegistration(draft.manifest, {}, OWN).allLabels,
    ).toMatchObject({
      'storage-platform': 'true',
      'storage-platform/backup': 'true',
      'storage-platform/longhorn': 'false',
    });
    expect(said(draft)).toEqual(['workloads-left storage.longhorn']);
  });

  it('switches it off by its toggle, as a possible deletion', () => {
    const draft = change(PLAIN, { platform: { storage: { backup: false } } });
    expect(draft.manifest.spec.labels ?? {}).toEqual({});
    expect(draft.consequences).toMatchObject([
      { severity: 'destructive', component: 'storage.backup' },
    ]);
  });

  it('says that a raised umbrella wakes it', () => {
    const draft = change(
      { labels: PLAIN.labels },
      { platform: PLAIN.platform },
    );
    expect(said(draft)).toEqual([
      'installed storage.longhorn',
      'installed storage.backup',
    ]);
  });

  it('switches off an opt-out that a plain umbrella gave it', () => {
    const draft = change(
      { labels: { watch: 'true' } },
      { platform: { watch: { logs: false } } },
    );
    expect(draft.manifest.spec.labels).toEqual({
      watch: 'true',
      'watch/logs': 'false',
    });
  });

  it('switches it off for a decommissioning', () => {
    const before = manifest({
      ...PLAIN,
      labels: { ...PLAIN.labels, watch: 'true' },
    });
    const [, { preparations }] = profile.decommissioning.modes(
      { ...before, status: { registered: true } },
      { bodies: [], inGit: true, related: [] },
    );
    const after = applyMergePatch(before, preparations[0].patch);
    expect(resolveRegistration(after, {}, OWN).enabled).toEqual([]);
  });
});

it('refuses a retired component only where it is new', () => {
  const on = { platform: { storage: { tape: true } } };
  expect(codes(validate(on))).toEqual(['error component-retired']);
  expect(codes(validate(on, manifest(on)))).toEqual([
    'warning component-retired',
  ]);
  expect(hasErrors(validate({ ...on, adopt: true }, manifest({})))).toBe(true);
  expect(hasErrors(validate({ ...on, adopt: true }))).toBe(false);
  expect(hasErrors(validate({ labels: { tape: 'true' } }))).toBe(true);
  expect(profile.describe(manifest(on), {}).features).toEqual([
    { group: 'Storage', items: ['Tape (retired)'] },
  ]);
});

it('imports an opt-in under its umbrella, a typed setting and a retired component', () => {
  const off = FIRST.components
    .filter(({ group }) => group === 'storage')
    .map(({ label }) => [label, 'false']);
  const raw = {
    apiVersion: 'clusterbook.stuttgart-things.com/v1alpha1',
    kind: 'ClusterbookCluster',
    metadata: { name: 'edge' },
    spec: {
      clusterName: 'edge',
      networkKey: '10.0.1',
      providerConfigRef: { name: 'default' },
      kubeconfigSecretRef: { name: 'edge', namespace: 'argocd' },
      labels: {
        ...Object.fromEntries(off),
        'storage-platform': 'true',
        'storage-platform/backup': 'true',
        tape: 'true',
      },
      annotations: { keep: '7' },
    },
  };
  const result = convertCluster(raw, { profile, namespace: 'a', related: [] });
  expect(hasErrors([...result.findings, ...result.validation])).toBe(false);
  expect(result.manifest.spec).toMatchObject({
    platform: { storage: { backup: true, tape: true } },
    settings: { keep: 7 },
  });
  expect(result.manifest.spec.labels).toBeUndefined();
});

it('gives a browser the code for the catalogue that it was sent', () => {
  const sent = withCode(
    JSON.parse(JSON.stringify(profile)),
    registrationProfile,
  );
  const spec = { platform: { storage: { backup: true } } };
  expect(codes(validate(spec, 'none', sent))).toEqual([
    'error setting-missing',
  ]);
});

describe('an XRD', () => {
  const xrdOf = catalogue => ({
    metadata: {},
    spec: {
      versions: [
        {
          name: 'v1alpha1',
          schema: {
            openAPIV3Schema: schemaWithComponents(
              registrationSchema,
              catalogue,
            ),
          },
        },
      ],
    },
  });

  it('gives its catalogue back, and passes the doctor', () => {
    const xrd = embedCatalogue(xrdOf(OWN), OWN);
    expect(catalogueOfXrd(xrd)).toEqual(OWN);
    expect(compareXrd(CLUSTER_REGISTRATION, xrd).outcome).toBe('passed');
  });

  it('without one offers only the toggles that it has', () => {
    const { components, settings } = catalogueOfXrd(xrdOf(FIRST));
    expect(components).toHaveLength(31);
    expect(components.map(({ id }) => id)).toEqual(
      FIRST.components.map(({ id }) => id),
    );
    expect(settings).toHaveLength(15);
    expect(compareXrd(CLUSTER_REGISTRATION, xrdOf(FIRST)).outcome).toBe(
      'warning',
    );
  });

  it('is refused with a catalogue that is broken, or not its own', () => {
    const annotations = { [CATALOGUE_ANNOTATION]: '{' };
    const broken = { ...xrdOf(OWN), metadata: { annotations } };
    expect(compareXrd(CLUSTER_REGISTRATION, broken)).toMatchObject({
      outcome: 'failed',
      message: expect.stringContaining('It is not JSON'),
    });
    expect(() => catalogueOfXrd(embedCatalogue(xrdOf(FIRST), OWN))).toThrow(
      'no field for platform.storage.backup',
    );
  });
});
