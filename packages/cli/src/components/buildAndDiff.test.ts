import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { CHECKOUT, registration, useFolder } from '../__testUtils__/files';

const folder = useFolder();
const SHIPPED = join(CHECKOUT, 'packages/crossplane');

const catalogue = (name, ...components) =>
  folder.write(
    name,
    ['groups:', '  data:', '    label: data', '    components:']
      .concat(components.map(each => `      ${each}`))
      .join('\n'),
  );
const DB = 'db: { label: data/db, mode: opt-out }';

describe('components build', () => {
  const out = (...path) => join(folder.path, 'out', ...path);
  const build = file =>
    clusterreg(['components', 'build', file, '--out', out()]);

  it('gives the shipped Configurations for the default catalogue', async () => {
    expect(await build(join(SHIPPED, 'components.yaml'))).toMatchObject({
      code: 0,
      stderr: '',
    });
    const read = file => parse(readFileSync(file, 'utf8'), { version: '1.1' });
    for (const name of ['cluster-registration', 'cluster', 'rancher-cluster']) {
      for (const file of [
        'crossplane',
        'apis/definition',
        'apis/composition',
      ]) {
        const path = `${name}/${file}.yaml`;
        expect(read(out(path))).toEqual(read(join(SHIPPED, path)));
      }
    }
  });

  it('keeps an edited crossplane.yaml', async () => {
    const edited = folder.write('out/cluster/crossplane.yaml', 'ours');
    const { stdout } = await build(catalogue('a.yaml', DB));
    expect(stdout).toContain(`Kept ${edited}`);
    expect(readFileSync(edited, 'utf8')).toBe('ours');
  });

  it.each([
    ['a: { lable: x }', 'lable'],
    ['a: { label: allow-all }', 'grants privileges'],
    ['a: { label: x, gates: [tier] }', 'grants privileges'],
    ['a: { label: argocd.argoproj.io/secret-type }', 'itself'],
  ])('refuses %s with its line, and writes nothing', async (entry, words) => {
    const { code, stderr } = await build(catalogue('a.yaml', DB, entry));
    expect(code).toBe(1);
    expect(stderr).toContain('a.yaml:6');
    expect(stderr).toContain(words);
    expect(existsSync(out())).toBe(false);
  });

  it('warns of a label that cannot be taken back', async () => {
    const file = catalogue('a.yaml', 'a: { label: x, values: presence }');
    expect((await build(file)).stderr).toContain('Only the presence of x');
  });

  it('says where it cannot write', async () => {
    folder.write('out', 'a file');
    expect(await build(catalogue('a.yaml', DB))).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Cannot write'),
    });
  });
});

describe('components diff', () => {
  const args = (...components) => {
    folder.write(
      'fleet/a.yaml',
      registration('a', '  platform: { data: { db: true } }'),
    );
    folder.write(
      'fleet/b.yaml',
      registration('b', '  labels: { data/new: "true" }'),
    );
    return [
      ...['components', 'diff', catalogue('new.yaml', ...components)],
      ...[join(folder.path, 'fleet'), '--base', catalogue('old.yaml', DB)],
    ];
  };

  it('passes a new opt-in component, which changes no plain label', async () => {
    expect(
      await clusterregJson(args(DB, 'new: { label: data/new }')),
    ).toMatchObject({
      code: 0,
      clusters: [
        {
          name: 'a',
          labels: [{ key: 'data/new', to: 'false' }],
          switchedOff: [],
        },
      ],
    });
  });

  it('says which clusters lose an opt-out component that they had unasked', async () => {
    const command = args(DB, 'new: { label: data/new, mode: opt-out }');
    expect(await clusterreg(command)).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('data.new is switched OFF, for a.'),
    });
    const environment = folder.write(
      'environment.yaml',
      JSON.stringify({
        apiVersion: 'apiextensions.crossplane.io/v1beta1',
        kind: 'EnvironmentConfig',
        metadata: {
          name: 'e',
          labels: { 'cluster.stuttgart-things.com/environment': 'default' },
        },
        data: { labels: { 'data/new': 'true' } },
      }),
    );
    expect(
      await clusterregJson([...command, '--environment', environment]),
    ).toMatchObject({ code: 0, clusters: [] });
  });

  it('says which manifests lose a field, and what that does', async () => {
    const { code, clusters } = await clusterregJson(
      args('new: { label: data/new }'),
    );
    expect(code).toBe(1);
    expect(clusters[0]).toMatchObject({
      labels: expect.arrayContaining([
        { key: 'data', from: 'true', to: 'false' },
        { key: 'data/db', from: 'true' },
      ]),
      switchedOff: ['data.db'],
      findings: [
        { code: 'unknown-field', path: 'spec.platform.data.db', line: 11 },
      ],
    });
  });

  it('lists where a retired component is still on', async () => {
    const retired = DB.replace(' }', ', retired: true }');
    expect(await clusterregJson(args(retired))).toMatchObject({
      code: 0,
      clusters: [
        { name: 'a', labels: [], findings: [{ severity: 'warning' }] },
      ],
    });
  });

  it('takes the catalogue in use from an XRD', async () => {
    const xrd = join(SHIPPED, 'cluster-registration/apis/definition.yaml');
    const fleet = join(CHECKOUT, 'packages/sandbox/manifests/fleet');
    const file = join(SHIPPED, 'components.yaml');
    expect(
      await clusterregJson(['components', 'diff', file, fleet, '--base', xrd]),
    ).toMatchObject({ code: 0, clusters: [] });
  });

  it('does not pass a folder without manifests', async () => {
    const file = catalogue('new.yaml', DB);
    expect(
      await clusterreg(['components', 'diff', file, folder.path]),
    ).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no manifest'),
    });
  });
});
