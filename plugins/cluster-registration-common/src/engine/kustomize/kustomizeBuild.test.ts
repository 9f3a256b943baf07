/* eslint-disable jest/no-conditional-expect -- the counts at the end show that each branch ran */
import fc from 'fast-check';
import { get, has, isEqual, mapValues, omit, set } from 'lodash';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { changedFields } from '../manifest/fields';
import { parsePath } from '../findings/fieldPath';
import { hasErrors } from '../findings/findings';
import { editManifest, removeManifest } from '../edit/ManifestFile';
import { applyMergePatch } from '../manifest/json';
import { readYaml } from '../manifest/readYaml';
import { writeYaml } from '../manifest/writeYaml';
import { checkNewFile } from '../transformed/checkNewFile';
import { checkKustomizedEdit } from './checkBuilds';
import { addToKustomization } from './kustomization';
import { Kustomizations } from './Kustomizations';
import { withoutResources } from './withoutResources';

const TYPE = { apiVersion: 'example.org/v1', kind: 'Thing' };
const part = (name, rest = {}) =>
  applyMergePatch({ ...TYPE, metadata: { name, namespace: 'team' } }, rest);
/** `spec.id` finds it again under any name. */
const thing = (name, rest = {}) =>
  applyMergePatch(part(name, { spec: { id: name } }), rest);

const names = fc.constantFrom('a', 'b');
const bodies = fc.constantFrom(
  {},
  { spec: { size: 1, labels: { site: 'south' } } },
  { spec: { size: 1, zones: ['x', 'z'], labels: { env: 'dev' } } },
  { metadata: { labels: { tier: 'gold' } }, spec: { size: 2, zones: ['x'] } },
);
const merges = fc.constantFrom(
  { spec: { labels: { site: 'north' } } },
  { spec: { size: 5 } },
  { spec: { size: null, zones: ['w'] } },
  { spec: { labels: { $patch: 'replace', env: 'prod' } } },
  { spec: { labels: { $patch: 'delete' } } },
  { metadata: { labels: { tier: 'gold' } } },
);
const operations = fc.constantFrom(
  [{ op: 'replace', path: '/spec/size', value: 7 }],
  [{ op: 'remove', path: '/spec/size' }],
  [{ op: 'add', path: '/spec/labels/site', value: 'west' }],
  [{ op: 'add', path: '/spec/zones/-', value: 'w' }],
  [{ op: 'replace', path: '/spec/zones/0', value: 'w' }],
  [{ op: 'copy', from: '/spec/size', path: '/spec/spare' }],
  [{ op: 'test', path: '/spec/size', value: 1 }],
);
const targets = fc.oneof(
  names.map(name => ({ kind: 'Thing', name })),
  names.map(name => ({ name })),
  fc.constantFrom(
    { kind: 'Thing' },
    { name: 'a|c', namespace: 'team' },
    { labelSelector: 'tier=gold' },
    { kind: 'Thing', labelSelector: 'tier notin (gold, silver)' },
  ),
);
const named = fc
  .array(fc.tuple(names, merges), { minLength: 1, maxLength: 2 })
  .map(parts => parts.map(each => writeYaml(part(...each))).join('---\n'));

/** A field of a kustomization. `text` goes inline or into a file. */
const settings = fc.oneof(
  { weight: 3, arbitrary: named.map(text => ({ list: 'patches', text })) },
  named.map(text => ({ list: 'patchesStrategicMerge', text })),
  fc.record({
    list: fc.constant('patches'),
    target: targets,
    text: fc.oneof(
      merges.map(each => writeYaml(part('any', each))),
      operations.map(writeYaml),
    ),
  }),
  fc.record({
    list: fc.constant('patchesJson6902'),
    target: names.map(name => ({ version: 'v1', kind: 'Thing', name })),
    text: operations.map(writeYaml),
  }),
  fc.tuple(names, targets, fc.boolean()).map(([name, select, create]) => ({
    replacements: [
      {
        source: { name, fieldPath: 'spec.size' },
        targets: [
          { select, fieldPaths: ['spec.labels.env'], options: { create } },
        ],
      },
    ],
  })),
  fc.constantFrom(
    { namespace: 'team' },
    { namespace: 'other' },
    { namePrefix: 'eu-' },
    { nameSuffix: '-eu' },
    { commonLabels: { tier: 'gold' } },
    { labels: [{ pairs: { tier: 'silver' } }] },
    { commonAnnotations: { note: 'shared' } },
  ),
);

function layer(folder, fileName, start, entries) {
  const files = {};
  const value = { ...start };
  entries.forEach(([{ list, text, target, ...fields }, inFile], at) => {
    Object.assign(value, fields);
    if (list) {
      const path = `patch-${at}.yaml`;
      Object.assign(files, inFile && { [`${folder}/${path}`]: text });
      const entry = { ...(inFile ? { path } : { patch: text }), target };
      const bare = inFile ? path : text;
      value[list] = [
        ...(value[list] ?? []),
        list === 'patchesStrategicMerge' ? bare : entry,
      ];
    }
  });
  return { ...files, [`${folder}/${fileName}`]: writeYaml(value) };
}

const entries = maxLength =>
  fc.array(fc.tuple(settings, fc.boolean()), { maxLength });

/** A team's folder, under an overlay with a component. */
const repositories = fc
  .record({
    a: bodies,
    b: bodies,
    oneFile: fc.boolean(),
    fileName: fc.constantFrom(
      'kustomization.yaml',
      'kustomization.yml',
      'Kustomization',
    ),
    own: entries(2),
    component: entries(1),
    overlay: entries(1),
  })
  .map(({ a, b, oneFile, fileName, own, component, overlay }) => {
    const [textA, textB] = [thing('a', a), thing('b', b)].map(writeYaml);
    const resources = oneFile
      ? { 'a.yaml': `${textA}---\n${textB}` }
      : { 'a.yaml': textA, 'b.yaml': textB };
    return {
      lister: `team/${fileName}`,
      files: {
        ...Object.fromEntries(
          Object.entries(resources).map(([path, text]) => [
            `team/${path}`,
            text,
          ]),
        ),
        ...layer('team', fileName, { resources: Object.keys(resources) }, own),
        ...layer(
          'site',
          'kustomization.yaml',
          {
            apiVersion: 'kustomize.config.k8s.io/v1alpha1',
            kind: 'Component',
            resources: [],
          },
          component,
        ),
        ...layer(
          'overlay',
          'kustomization.yaml',
          { resources: ['../team'], components: ['../site'] },
          overlay,
        ),
      },
    };
  });

const edits = fc.constantFrom(
  { spec: { size: 3 } },
  { spec: { size: null } },
  { spec: { labels: null } },
  { spec: { labels: { site: 'east' } } },
  { spec: { labels: { env: 'test' } } },
  { spec: { zones: ['v'] } },
  { metadata: { labels: { tier: 'gold' } } },
  { metadata: { annotations: { note: 'mine' } } },
);

/** The real program's output by `spec.id`, or nothing if it fails. */
function kustomize(files) {
  const root = mkdtempSync(join(tmpdir(), 'kustomize-'));
  try {
    for (const [path, text] of Object.entries<string | undefined>(files)) {
      if (text !== undefined) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), text);
      }
    }
    const { status, stdout, error } = spawnSync(
      'kustomize',
      ['build', join(root, 'overlay')],
      // Collecting garbage is a third of so short a run.
      { encoding: 'utf8', env: { ...process.env, GOGC: 'off' } },
    );
    if (error) {
      throw error;
    }
    return status === 0
      ? Object.fromEntries(
          readYaml(stdout).documents.map(({ value }) => [
            get(value, 'spec.id'),
            value,
          ]),
        )
      : undefined;
  } finally {
    rmSync(root, { recursive: true });
  }
}

const read = files => new Kustomizations(new Map(Object.entries(files)));
const differences = (from, to) =>
  changedFields(from, to).filter(each =>
    [each.from, each.to].some(side => side !== undefined && !isEqual(side, {})),
  );

function sourceOf(files, name) {
  const path = files[`team/${name}.yaml`] ? `team/${name}.yaml` : 'team/a.yaml';
  const { value } = readYaml(files[path]).documents.find(
    each => get(each.value, 'spec.id') === name,
  )!;
  return { path, manifest: value };
}

function remove(files, name) {
  const { path, manifest } = sourceOf(files, name);
  const text = removeManifest(files[path], { kind: 'Thing', name }).text;
  const { texts, findings } = withoutResources(read(files), [
    { path, manifest, withFile: !text },
  ]);
  const after = {
    ...files,
    ...Object.fromEntries(texts),
    [path]: text || undefined,
  };
  return hasErrors(findings)
    ? undefined
    : Object.fromEntries(Object.entries(after).filter(([, each]) => each));
}

it('keeps a folder building, with no other difference than the one that was asked for', () => {
  const done = { change: 0, create: 0, remove: 0, empty: 0, refused: 0 };
  const property = fc.property(
    repositories,
    edits,
    bodies,
    ({ files, lister }, patch, body) => {
      const before = kustomize(files);
      fc.pre(before !== undefined);
      const kustomizations = read(files);
      const { path, manifest } = sourceOf(files, 'a');

      // What we take to be applied is what Kustomize builds.
      const [build] = kustomizations.build(path, manifest);
      const known = structuredClone(build.manifest);
      for (const field of build.unknown) {
        set(known, field.path, get(before!.a, field.path));
      }
      expect(differences(known, before!.a)).toEqual([]);

      const { text } = editManifest(
        files[path],
        { kind: 'Thing', name: 'a' },
        patch,
      );
      const changed = kustomize({ ...files, [path]: text });
      const wanted = { ...before, a: applyMergePatch(before!.a, patch) };
      const works = changed && differences(wanted, changed).length === 0;
      if (
        hasErrors(checkKustomizedEdit(kustomizations, path, manifest, patch))
      ) {
        // Only a replacement makes us refuse what might have worked.
        const guessed =
          build.read.length + build.unknown.length > 0 ||
          JSON.stringify(files).includes('replacements');
        expect(works && !guessed).toBeFalsy();
        done.refused++;
      } else {
        expect(changed && differences(wanted, changed)).toEqual([]);
        done.change++;
      }

      const added = thing('c', body);
      const findings = checkNewFile(
        'team/c.yaml',
        added,
        kustomizations,
        lister,
      );
      if (!hasErrors(findings)) {
        const { c, ...others } = kustomize({
          ...files,
          'team/c.yaml': writeYaml(added),
          [lister]: addToKustomization(files[lister], 'c.yaml'),
        })!;
        expect(others).toEqual(before);
        expect(
          differences(added, c)
            .map(each => each.path)
            .sort(),
        ).toEqual(findings.map(each => each.path).sort());
        expect(
          findings.filter(each => has(added, [...parsePath(each.path)])),
        ).toEqual([]);
        done.create++;
      }

      const withoutA = remove(files, 'a');
      expect(Boolean(withoutA)).toBe(build.read.length === 0);
      const empty = withoutA && remove(withoutA, 'b');
      if (withoutA) {
        expect(kustomize(withoutA)).toEqual(omit(before, 'a'));
        done.remove++;
      }
      if (empty) {
        expect(kustomize(empty)).toEqual({});
        done.empty++;
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 30, endOnFailure: true });
  expect(mapValues(done, count => count >= 3)).toEqual(
    mapValues(done, () => true),
  );
}, 120_000);
