import fc from 'fast-check';
import { patchOfFields } from '../manifest/fields';
import { applyMergePatch } from '../manifest/json';
import { checkComponents } from './checkComponents';
import { catalogueLabels, componentsOn } from './labels';
import { parseCatalogue } from './parseCatalogue';
import { componentById } from './relatedComponents';
import { setComponents, switchComponent } from './switchComponent';

const catalogue = parseCatalogue(`
groups:
  base:
    label: base
    components:
      dns: { label: base/dns, mode: opt-out }
      nfs: { label: base/nfs, mode: opt-out, gates: [nfs-config] }
      backup: { label: base/backup, requires: [base.nfs] }
      alone: { label: base/alone, umbrella: false, maxNameLength: 5 }
  addons:
    components:
      keda: { label: keda, values: { enabled: enabled, disabled: disabled } }
      gpu: { label: gpu, values: presence, excludes: [addons.keda] }
      agent: { label: no-agent, mode: opt-out, values: presence }
      old: { label: old, retired: Use Keda., needs: [{ label: env }] }
settings:
  mode: { annotation: mode, enum: [local, s3], default: s3, readBy: [base.backup] }
  bucket:
    annotation: bucket
    readBy: [base.backup]
    required: { setting: mode, is: s3 }
  keep: { annotation: keep, type: integer, minimum: 1 }
`);
const maps = { labels: ['spec', 'labels'], annotations: ['spec', 'notes'] };
const byMap = { components: { catalogue, ...maps } };
const byToggles = {
  components: { ...byMap.components, toggles: ['spec', 'on'] },
};
const manifest = spec => ({ metadata: { name: 'edge-1' }, spec });
const idsOn = (...args) => componentsOn(...args).map(({ id }) => id);

it.each([
  ['a label map', byMap],
  ['toggles', byToggles],
])(
  'gets any labels to exactly the wanted components, over %s',
  (_, profile) => {
    const labels = fc.dictionary(
      fc.constantFrom(...catalogueLabels(catalogue)),
      fc.constantFrom('true', 'false', 'enabled', 'other'),
    );
    const some = fc.subarray(catalogue.components);
    fc.assert(
      fc.property(labels, some, some, (plain, first, second) => {
        let before = manifest({ labels: { ...plain, env: 'dev' } });
        for (const wanted of [first, second]) {
          const ids = wanted.map(({ id }) => id);
          const result = setComponents(profile, before, wanted);
          const patched = applyMergePatch(before, patchOfFields(result.edits));
          expect(idsOn(profile, result.manifest)).toEqual(ids);
          expect(idsOn(profile, patched)).toEqual(ids);
          expect(patched.spec.labels.env).toBe('dev');
          before = result.manifest;
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  },
);

it('raises an umbrella without its opt-out components, and lowers it again', () => {
  const [backup, nfs] = ['base.backup', 'base.nfs'].map(id =>
    componentById(catalogue, id),
  );
  const on = switchComponent(byMap, manifest({}), backup, true);
  expect(on.alsoSwitched).toEqual([nfs]);
  expect(on.manifest.spec.labels).toEqual({
    base: 'true',
    'base/backup': 'true',
    'base/dns': 'false',
    'base/nfs': 'true',
    'nfs-config': 'true',
  });
  const off = switchComponent(byMap, on.manifest, nfs, false);
  expect(off.alsoSwitched).toEqual([backup]);
  expect(off.manifest.spec.labels).not.toHaveProperty('base');
  expect(idsOn(byMap, off.manifest)).toEqual(['addons.agent']);
});

const BACKUP = { base: 'true', 'base/backup': 'true', 'nfs-config': 'x' };

it.each([
  [BACKUP, {}, ['setting-missing spec.notes.bucket']],
  [BACKUP, { mode: 'local' }, []],
  [{}, { mode: 'ftp' }, [expect.stringMatching(/ spec.notes.mode$/)]],
  [{}, { keep: '0' }, [expect.stringMatching(/ spec.notes.keep$/)]],
  [{}, { keep: '3' }, []],
  [
    { ...BACKUP, 'base/nfs': 'false' },
    { bucket: 'b' },
    ['component-requires spec.labels["base/backup"]'],
  ],
  [{ 'base/backup': 'true' }, {}, ['no-effect spec.labels["base/backup"]']],
  [
    { keda: 'enabled', gpu: 'false' },
    {},
    ['component-excludes spec.labels.gpu'],
  ],
  [{ 'base/alone': 'true' }, {}, ['name-too-long metadata.name']],
  [
    { old: 'true' },
    {},
    ['component-needs spec.labels.env', 'component-retired spec.labels.old'],
  ],
])('checks the labels %j with %j', (labels, notes, expected) => {
  expect(
    checkComponents(byMap, manifest({ labels, notes })).map(
      ({ code, path }) => `${code} ${path}`,
    ),
  ).toEqual(expected);
});
