import fc from 'fast-check';
import { cloneDeep, merge, set as setAt, unset } from 'lodash';
import { componentLabels } from '../components/labels';
import { catalogueOfValue, parseCatalogue } from '../components/parseCatalogue';
import { readApplicationSet } from '../status/argoCd/sets/readApplicationSet';
import { selects } from '../status/argoCd/sets/selects';
import { draftCatalogue } from './draftCatalogue';
import { findDrift } from './findDrift';
import { writeDraft } from './writeDraft';

/** Takes requirements as kubectl writes them: `a=x|y`, `a!=x`, `a` and `!a`. */
function selector(text: string) {
  const matchExpressions = text
    .split(' ')
    .filter(Boolean)
    .map(each => {
      const [, not, key, sign, values] = /^(!?)(.+?)(?:(!?=)(.*))?$/.exec(each);
      return sign
        ? {
            key,
            operator: sign === '=' ? 'In' : 'NotIn',
            values: values.split('|'),
          }
        : { key, operator: not ? 'DoesNotExist' : 'Exists' };
    });
  return { matchExpressions };
}

const clusters = (text: string) => ({ clusters: { selector: selector(text) } });

function appSet(name: string, generator: string | object, more = {}) {
  const spec = {
    goTemplate: true,
    generators: [
      typeof generator === 'string' ? clusters(generator) : generator,
    ],
    template: {
      metadata: { name: `${name}-{{ .name }}` },
      spec: { destination: { name: '{{ .name }}', namespace: name } },
    },
  };
  return readApplicationSet({
    metadata: { name },
    spec: merge(spec, more),
  } as never);
}

const helm = (values: string, releaseName = undefined) => ({
  template: { spec: { source: { helm: { values, releaseName } } } },
});
const reads = (...keys: string[]) =>
  helm(keys.map(key => `{{ index .metadata.annotations "${key}" }}`).join());

function draft(...sets) {
  const drafted = draftCatalogue(sets);
  const { source, components } = drafted.catalogue;
  return {
    ...source,
    notes: drafted.notes.map(({ message }) => message).join('\n'),
    byLabel: Object.fromEntries(
      components.map(({ label, group, key }) => [
        label,
        source.groups[group].components[key],
      ]),
    ),
  };
}

describe('a draft', () => {
  it.each([
    ['enable_logs=true', { mode: 'opt-in' }],
    ['logs!=false', { mode: 'opt-out' }],
    ['logs=enabled', { values: { enabled: 'enabled', disabled: 'disabled' } }],
    ['logs=True|yes', { values: { enabled: 'True', disabled: 'false' } }],
    ['logs=loki', { values: { enabled: 'loki', disabled: 'false' } }],
    ['logs', { mode: 'opt-in', values: 'presence' }],
    ['!skip-logs', { mode: 'opt-out', values: 'presence' }],
    [
      'disable_logs!=true',
      { mode: 'opt-out', values: { enabled: 'false', disabled: 'true' } },
    ],
    ['logs.example.org/enabled=true', { title: 'Logs' }],
    ['logs=true env=prod', { needs: [{ label: 'env', value: 'prod' }] }],
    ['logs=true logs-ready', { gates: ['logs-ready'] }],
  ])('has the switch of %s', (text, entry) => {
    const { groups } = draft(appSet('logs', text));
    expect(groups.components.components).toEqual({
      logs: expect.objectContaining(entry),
    });
  });

  it.each([
    'env=prod',
    'region',
    'ring=1',
    'is-hub=true',
    'maintenance!=true',
    '',
  ])('takes "%s" for no switch', text => {
    expect(draft(appSet('a', text))).toMatchObject({
      byLabel: {},
      ignoredSets: ['a'],
    });
    expect(draft(appSet('a', text)).groups).toEqual({});
  });

  it('finds switches in a merge’s first generator, in a matrix and in a selector beside them', () => {
    const { byLabel, notes } = draft(
      appSet('a', {
        merge: {
          mergeKeys: ['server'],
          generators: [clusters('a=true'), clusters('fast=true')],
        },
      }),
      appSet('b', {
        matrix: {
          generators: [{ git: { revision: 'main' } }, clusters('b=true')],
        },
      }),
      appSet('c', {
        ...clusters(''),
        selector: selector('metadata.labels.x.org/c=true'),
      }),
      appSet('d', {
        matrix: { generators: [{ git: {} }, clusters('on_{{.app}}=true')] },
      }),
      appSet('e', { list: { elements: [] } }),
    );
    expect(Object.keys(byLabel)).toEqual(['a', 'b', 'x.org/c']);
    expect(notes).toMatch(
      /left out: e\.[^]*its git generator[^]*computed selector on on_{{.app}}/,
    );
  });

  it('tells umbrellas, components that build on each other, and those that exclude each other', () => {
    const { groups, ignoredSets, notes } = draft(
      appSet('disks', 'storage=true storage/disks!=false'),
      appSet('disks-ui', 'storage=true storage/disks!=false'),
      appSet('db', 'storage=true storage/db=true'),
      appSet(
        'db-backup',
        'storage=true storage/db=true storage/db-backup=true',
      ),
      appSet('old-db', 'storage/old-db=true storage/db!=true'),
      appSet('crds', 'storage=true'),
      appSet('mesh', 'addons=true mesh=true'),
      appSet('dns', 'addons=true dns=true'),
    );
    expect(groups).toMatchObject({
      storage: {
        label: 'storage',
        components: {
          disks: { mode: 'opt-out', applicationSets: ['disks', 'disks-ui'] },
          db: { mode: 'opt-in' },
          dbBackup: { requires: ['storage.db'] },
          oldDb: { umbrella: false, excludes: ['storage.db'] },
        },
      },
      addons: { label: 'addons', components: { mesh: {}, dns: {} } },
    });
    expect(groups.storage.components.db).not.toHaveProperty('umbrella');
    expect(ignoredSets).toEqual(['crds']);
    expect(notes).toContain('comes with the umbrella storage');
  });

  it('tells settings from what the platform writes', () => {
    const { settings, provided } = draft(
      appSet('a', 'a=true', reads('repo', 'a_region', 'store')),
      appSet('b', 'b=true', reads('repo', 'cloud_account_id')),
      appSet('c', 'c=true', reads('repo')),
      appSet(
        'd',
        'd=true',
        helm(
          '{{ .metadata.annotations.store | default "s" }} {{ dig "metadata" "annotations" "namespace" "ns" . }}',
        ),
      ),
    );
    expect(provided).toEqual({ annotations: ['repo', 'cloud_account_id'] });
    expect(settings).toMatchObject({
      'a.region': { annotation: 'a_region', required: true },
      store: {
        readBy: ['components.a', 'components.d'],
        required: ['components.a'],
      },
      'd.namespaceName': { annotation: 'namespace', default: 'ns' },
    });
  });

  const parent = {
    template: { spec: { destination: { namespace: 'argocd' } } },
  };
  it.each([
    ['deleted', {}, undefined],
    [
      'left-running',
      { syncPolicy: { preserveResourcesOnDeletion: true } },
      undefined,
    ],
    [
      'left-running',
      { syncPolicy: { applicationsSync: 'create-update' } },
      undefined,
    ],
    ['unknown', parent, undefined],
    ['left-running', parent, 'left'],
    ['deleted', parent, 'deleted'],
  ])('says %s of %j, with children %s', (outcome, spec, children) => {
    const { byLabel } = draft({ ...appSet('a', 'a=true', spec), children });
    expect(byLabel.a.whenSwitchedOff).toBe(outcome);
  });

  it.each([
    [{}, undefined],
    [helm('a: b'), 53 - 'logs-'.length],
    [helm('', 'fixed'), undefined],
    [helm('', '{{ .name }}-x-{{ .nameNormalized }}'), 25],
  ])('limits the name for %j to %s', (spec, limit) => {
    expect(
      draft(appSet('logs', 'logs=true', spec)).byLabel.logs.maxNameLength,
    ).toBe(limit);
  });

  it('parses, agrees with its sets and switches them, whatever they select on', () => {
    const key = fc.constantFrom(
      'u',
      'u/a',
      'u/b',
      'v',
      'v/a',
      'c',
      'no-d',
      'env',
      'if',
      '1',
      'constructor',
    );
    const test = fc.constantFrom(
      '=true',
      '=true',
      '!=false',
      '!=true',
      '=false',
      '=on',
      '=x|y',
      '',
    );
    const requirement = fc.oneof(
      { arbitrary: fc.tuple(key, test).map(each => each.join('')), weight: 9 },
      key.map(each => `!${each}`),
    );
    const generator = fc
      .array(requirement, { maxLength: 3 })
      .map(all => clusters(all.join(' ')));
    const anySet = fc
      .tuple(
        fc.nat(9),
        fc.array(generator, { minLength: 1, maxLength: 2 }),
        fc.array(key, { maxLength: 2 }),
      )
      .map(([id, generators, keys]) =>
        appSet(`s${id}`, {}, { generators, ...reads(...keys) }),
      );
    let switched = 0;
    fc.assert(
      fc.property(fc.array(anySet, { minLength: 1, maxLength: 6 }), sets => {
        const catalogue = parseCatalogue(writeDraft(draftCatalogue(sets)));
        expect(
          findDrift(catalogue, sets).filter(
            ({ severity }) => severity !== 'info',
          ),
        ).toEqual([]);

        const profile = {
          components: { catalogue, labels: ['labels'], toggles: ['on'] },
        };
        for (const {
          id,
          applicationSets,
          requires,
          needs,
        } of catalogue.components) {
          const [set, ...others] = sets.filter(each =>
            applicationSets.includes(each.metadata.name),
          );
          if (
            others.length + requires.length + needs.length > 0 ||
            set.generators.length !== 1
          ) {
            continue;
          }
          const selection = manifest =>
            selects(set, { labels: componentLabels(profile, manifest) });
          expect([
            selection(setAt({}, `on.${id}`, true)),
            selection({}),
          ]).toEqual(['yes', 'no']);
          switched++;
        }
      }),
      { seed: 16, numRuns: 300 },
    );
    expect(switched).toBeGreaterThan(50);
  });
});

describe('drift', () => {
  const disks = appSet(
    'disks',
    'storage=true storage/disks!=false',
    reads('disks-size'),
  );
  const db = appSet('db', 'storage=true storage/db=true', {
    syncPolicy: { preserveResourcesOnDeletion: true },
  });
  const { catalogue } = draftCatalogue([disks, db]);
  const codes = (sets, against = catalogue, others = []) =>
    findDrift(against, sets, others).map(({ code }) => code);

  it('puts first a new opt-out set, which every cluster under its umbrella gets', () => {
    const found = findDrift(catalogue, [
      appSet('backup', 'storage=true storage/backup=true'),
      disks,
      appSet('scrub', 'storage=true storage/scrub!=false'),
    ]);
    expect(found.map(({ code }) => code)).toEqual([
      'installed-unasked',
      'no-set',
      'not-offered',
    ]);
    expect(found[0]).toMatchObject({
      severity: 'error',
      set: 'scrub',
      message:
        'The set scrub is opt-out, and the catalogue does not know its label storage/scrub, so every cluster with storage=true gets it unasked.',
    });
  });

  it.each([
    ['storage=true', 'installed-unasked'],
    ['extra!=false', 'installed-unasked'],
    ['storage=true storage/db=true storage/tuning!=false', 'installed-unasked'],
    ['storage=true storage/db=true storage/backup=true', 'not-offered'],
    ['storage=true storage/disks!=false', 'set-unlisted'],
    ['env=prod'],
    [''],
  ])('of a new set on "%s" is %s', (text, ...expected) => {
    expect(codes([disks, db, appSet('new', text)])).toEqual(expected);
  });

  const kept = { syncPolicy: { preserveResourcesOnDeletion: true } };
  it.each([
    ['storage=true storage/db!=false', kept, 'installed-unasked'],
    ['storage=true storage/db', kept, 'cannot-switch-off'],
    ['storage=true storage/postgres=true', kept, 'cannot-switch-off'],
    ['storage=true storage/db=true', {}, 'deletes-workloads'],
    ['storage=true storage/db=enabled', kept, 'never-selected'],
    ['storage=true storage/db=true ready=true', kept, 'never-selected'],
    ['storage=true storage/db=true region=eu', kept, 'need-missing'],
    [
      'storage=true storage/db=true',
      { ...kept, ...helm('{{ .metadata.annotations.url }}', 'db') },
      'setting-missing',
    ],
    ['storage/db=true', kept, 'mode-differs'],
  ])('of a set changed to "%s" and %j is %s', (text, spec, code) => {
    expect(codes([disks, appSet('db', text, spec)])).toEqual([code]);
  });

  it.each([
    [
      {
        ...reads('disks-size'),
        template: {
          spec: {
            source: { helm: { releaseName: 'longer-disks-{{ .name }}' } },
          },
        },
      },
      ['name-limit', 'setting-unread'],
    ],
    [{ ...reads('disks-size'), ...kept }, ['leaves-workloads']],
  ])('of a template changed to %j is %j', (spec, expected) => {
    expect(
      codes([appSet('disks', 'storage=true storage/disks!=false', spec), db]),
    ).toEqual(expected);
  });

  it('is none for an ignored set, a retired component, or the set of another kind’s catalogue', () => {
    const edited = edit => {
      const file = cloneDeep(catalogue.source);
      edit(file);
      return catalogueOfValue(file);
    };
    const extra = appSet('extra', 'extra!=false');
    expect(
      codes(
        [disks, db, extra],
        edited(file => setAt(file, 'ignoredSets', ['extra'])),
      ),
    ).toEqual([]);
    expect(
      codes(
        [disks],
        edited(file =>
          setAt(file, 'groups.storage.components.db.retired', true),
        ),
      ),
    ).toEqual([]);
    expect(
      codes(
        [disks, db],
        edited(file =>
          unset(file, 'groups.storage.components.db.applicationSets'),
        ),
      ),
    ).toEqual([]);
    expect(
      codes([disks, db, extra], catalogue, [draftCatalogue([extra]).catalogue]),
    ).toEqual([]);
  });
});
