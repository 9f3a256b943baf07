import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { CHECKOUT, registration, useFolder } from '../__testUtils__/files';

const folder = useFolder();
const validate = (...args) =>
  clusterregJson(['validate', folder.path, ...args]);
const TYPO = '  platform:\n    cicd:\n      tekon: true\n';
const NEEDS_GATEWAY =
  '  platform: { network: { ciliumGatewaySecondary: true } }\n';
const CLEAN = { code: 0, findings: [] };

it('names the file, the line, the field and the fix', async () => {
  folder.write('a/good.yaml', registration('good'));
  const file = folder.write('b/bad.yml', registration('bad', TYPO));
  expect(await clusterreg(['validate', folder.path])).toEqual({
    code: 1,
    stdout: `${file}:13: error: spec.platform.cicd.tekon: There is no such field. Did you mean "tekton"?\nChecked 2 manifests: 1 error, 0 warnings.\n`,
    stderr: '',
  });
});

it('fails where it finds nothing to check', async () => {
  folder.write('other.yaml', 'apiVersion: v1\nkind: ConfigMap');
  expect(await validate()).toMatchObject({
    code: 1,
    findings: [{ code: 'nothing-found' }],
  });
});

it('fails on warnings only with --strict', async () => {
  folder.write('edge.yaml', registration('edge', NEEDS_GATEWAY));
  expect((await validate()).code).toBe(0);
  expect((await validate('--strict')).code).toBe(1);
});

it('sums up what only the environment can settle', async () => {
  folder.write('edge.yaml', registration().replace(/spec:.*/s, 'spec: {}'));
  expect((await clusterreg(['validate', folder.path])).stdout).toMatch(
    /^Checked 1 .*\nNot checked: 1 value .*--environment.*\n$/,
  );
  const environment = join(
    CHECKOUT,
    'examples/crossplane/environment-config.yaml',
  );
  expect(await validate('--environment', environment)).toEqual(CLEAN);
});

it.each([
  ['kind: ClusterRegistration', 'kind: ClusterRegistation', 'kind'],
  ['kind: ClusterRegistration', '', 'kind'],
  ['cluster.stuttgart', 'clusters.stuttgart', 'apiVersion'],
  ['cluster.stuttgart-things.com/', '', 'apiVersion'],
  ['apiVersion', 'apiversion', 'apiVersion'],
  ['v1alpha1', 'v1', 'apiVersion'],
])('does not pass over a file with %j as %j', async (right, wrong, path) => {
  folder.write('good.yaml', registration('good'));
  folder.write('edge.yaml', registration().replace(right, wrong));
  expect(await validate()).toMatchObject({ code: 1, findings: [{ path }] });
});

it('checks the items of a kubectl List', async () => {
  const items = [registration('a'), registration('b', TYPO)].map(text =>
    parse(text),
  );
  const text = stringify({ apiVersion: 'v1', items, kind: 'List' });
  folder.write('all.yaml', text);
  const line = text.split('\n').findIndex(each => each.includes('tekon')) + 1;
  expect((await validate()).findings).toMatchObject([
    { path: 'spec.platform.cicd.tekon', line },
  ]);
});

describe('names', () => {
  it('are unique across namespaces', async () => {
    const first = folder.write('a.yaml', registration());
    const file = folder.write(
      'b.yaml',
      registration().replace('team-a', 'team-b'),
    );
    expect((await validate()).findings).toMatchObject([
      {
        code: 'name-taken',
        file,
        line: 4,
        message: expect.stringContaining(`${first}:4`),
      },
    ]);
  });

  it('do not clash in a file that is reached twice', async () => {
    const file = folder.write('a.yaml', registration());
    symlinkSync(file, join(folder.path, 'link.yaml'));
    expect(await validate(file)).toEqual(CLEAN);
  });
});

describe('in a repository with other things', () => {
  const TEMPLATE = `{{- if .Values.enabled }}\n${registration('{{ .Values.name }}')}{{- end }}\n`;
  beforeEach(() => folder.write('clusters/edge.yaml', registration()));

  it.each([
    ['a Helm template', '{{- range .Values.x }}\nkind: Cluster\n{{- end }}'],
    [
      'another API’s Cluster',
      'apiVersion: cluster.x-k8s.io/v1beta1\nkind: Cluster\nmetadata: { name: edge }',
    ],
    [
      'upstream’s RancherCluster',
      'apiVersion: resources.stuttgart-things.com/v1alpha1\nkind: RancherCluster',
    ],
    ['a workflow', 'name: ClusterRegistration\non: push'],
    ['broken YAML', 'kind: ClusterRegistrationPolicy\n\ta: ['],
    ['a binary', Buffer.from([0xc3, 0x28, 0, 0xff])],
    ['odd fields', 'kind: { toString: ClusterRegistration }\napiVersion: [1]'],
  ])('says nothing of %s', async (_, content) => {
    folder.write('other.yaml', content);
    expect(await validate('--strict')).toEqual(CLEAN);
  });

  it('passes over hidden folders, dangling links and loops', async () => {
    folder.write('.git/edge.yaml', registration());
    symlinkSync('nowhere', join(folder.path, 'gone.yaml'));
    symlinkSync('.', join(folder.path, 'loop.yaml'));
    expect(await validate()).toEqual(CLEAN);
  });

  it('notes a chart’s template of our kind, and warns of a loose one', async () => {
    folder.write('chart/Chart.yaml', 'name: chart');
    folder.write('chart/templates/fleet/cluster.yaml', TEMPLATE);
    folder.write('loose.yaml', TEMPLATE);
    expect(await validate()).toMatchObject({
      code: 0,
      findings: [
        { code: 'skipped', severity: 'info' },
        { code: 'skipped', severity: 'warning' },
      ],
    });
  });

  it('does not take a broken manifest with braces in a value for a template', async () => {
    folder.write(
      'b.yaml',
      registration('b', '  annotations:\n    a: "{{ x }}"\n    a: b'),
    );
    expect(await validate()).toMatchObject({
      code: 1,
      findings: [{ code: 'invalid-yaml', line: 13 }],
    });
  });

  it('does not take a Kustomize patch for a second manifest', async () => {
    folder.write(
      'overlay/kustomization.yaml',
      'patches:\n  - path: ./patch.yaml',
    );
    folder.write('overlay/patch.yaml', registration());
    expect(await validate('--strict')).toMatchObject({
      code: 0,
      findings: [{ code: 'skipped' }],
    });
  });

  it('blames a broken kustomization, and not the patch under it', async () => {
    folder.write('clusters/patch.yaml', registration());
    const broken = 'patches:\n- path: patch.yaml\nresources:\n\t- edge.yaml\n';
    folder.write('clusters/kustomization.yaml', broken);
    folder.write('other/kustomization.yaml', broken);
    const { code, findings } = await validate();
    expect(code).toBe(1);
    expect(
      findings.filter(({ severity }) => severity === 'error'),
    ).toMatchObject([
      {
        code: 'invalid-yaml',
        file: expect.stringContaining('clusters/kustomization.yaml'),
        line: 4,
      },
    ]);
  });

  it('checks a manifest as its kustomization patches it', async () => {
    const patch = (more, name = 'patched') =>
      folder.write('team/patch.yaml', registration(name, more));
    folder.write(
      'team/Kustomization',
      'resources: [a.yaml]\npatchesStrategicMerge: [patch.yaml]',
    );
    const file = folder.write(
      'team/a.yaml',
      registration('patched').replace('"10.31.103"', 'TO-BE-PATCHED'),
    );
    patch('');
    expect((await validate('--strict')).code).toBe(0);
    patch(TYPO);
    expect((await validate()).findings).toContainEqual(
      expect.objectContaining({ code: 'unknown-field', file }),
    );
  });

  it.each([
    ['${SITE_SUBNET}', '', 'Flux'],
    ['${SITE_SUBNET:=10.31.103}', '', 'Flux'],
    ['<path:sites/north#subnet>', '', 'Vault'],
    ['ENC[AES256_GCM,data:a,type:str]', 'sops: { mac: a }', 'SOPS'],
  ])('leaves %s to its tool, and checks the rest', async (key, end, tool) => {
    const write = more =>
      folder.write(
        'a.yaml',
        registration('a', more + end).replace('"10.31.103"', key),
      );
    write('');
    expect(await validate('--strict')).toMatchObject({
      code: 0,
      findings: [
        { path: 'spec.network.key', message: expect.stringContaining(tool) },
      ],
    });
    write(TYPO);
    expect((await validate()).code).toBe(1);
  });

  it('refuses a manifest that lacks what a JSON patch needs', async () => {
    folder.write('team/a.yaml', registration('a'));
    folder.write(
      'team/kustomization.yaml',
      `resources: [a.yaml]
patches:
  - target: { name: a }
    patch: '[{ op: remove, path: /spec/labels }]'`,
    );
    expect(await validate()).toMatchObject({
      code: 1,
      findings: [{ message: expect.stringContaining('needs /spec/labels') }],
    });
  });

  it('takes a variable for text where substitution is switched off', async () => {
    folder.write(
      'a.yaml',
      registration('a')
        .replace('"10.31.103"', '${SITE_SUBNET}')
        .replace(
          'spec:',
          '    kustomize.toolkit.fluxcd.io/substitute: disabled\nspec:',
        ),
    );
    expect((await validate()).findings).toMatchObject([
      { severity: 'error', path: 'spec.network.key' },
    ]);
  });

  it.each([
    '  annotations: { note: see +argocd:skip-file-rendering }',
    '# +argocd:skip-file-rendering',
    '--- # +argocd:skip-file-rendering\nkind: Other',
  ])('refuses a file that Argo CD would skip for %j', async more => {
    folder.write('a.yaml', registration('a', more));
    expect(await validate()).toMatchObject({
      code: 1,
      findings: [{ code: 'unsafe-text', line: 11 }],
    });
  });

  it('says that it passed over a file too large to search', async () => {
    folder.write('data.json', ' '.repeat(2 ** 23 + 1));
    expect(await validate('--strict')).toMatchObject({
      code: 0,
      findings: [{ code: 'skipped' }],
    });
  });

  it('finds a name that a Cluster and a registration both claim', async () => {
    const example = join(
      CHECKOUT,
      'packages/crossplane/cluster/examples/xr-min.yaml',
    );
    const { name } = parse(readFileSync(example, 'utf8')).metadata;
    folder.write('clusters/edge.yaml', registration(name));
    expect((await validate(example)).findings).toContainEqual(
      expect.objectContaining({ code: 'name-taken', file: example }),
    );
  });

  it('leaves out what --exclude matches', async () => {
    folder.write('archive/old/edge.yaml', registration());
    folder.write('clusters/edge.draft.yaml', registration());
    expect(
      await validate('--exclude', 'archive/', '--exclude', '*.draft.yaml'),
    ).toEqual(CLEAN);
  });

  it('judges a broken file that is named outright', async () => {
    const file = folder.write('broken.yaml', 'a: [');
    expect(await clusterregJson(['validate', file])).toMatchObject({
      code: 1,
      findings: [{ code: 'invalid-yaml' }],
    });
  });
});

describe('with --base', () => {
  function commit() {
    const git = (...args) =>
      execFileSync('git', ['-C', folder.path, ...args], { stdio: 'pipe' });
    git('init');
    git('add', '.');
    git(
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.org',
      '-c',
      'commit.gpgSign=false',
      'commit',
      '-m',
      'base',
    );
  }

  it('refuses a changed pool, also in a file that moved', async () => {
    const old = folder.write('größe.yaml', registration());
    commit();
    expect(await validate('--base', 'HEAD')).toEqual(CLEAN);
    renameSync(old, join(folder.path, 'new.yaml'));
    folder.write('new.yaml', registration().replace('.103', '.104'));
    expect(await validate()).toEqual(CLEAN);
    expect(await validate('--base', 'HEAD')).toMatchObject({
      code: 1,
      findings: [{ path: 'spec.network.key', line: 10 }],
    });
  });

  it('refuses a problem only where the change brings it in', async () => {
    folder.write('old.yaml', registration('old', NEEDS_GATEWAY));
    commit();
    expect((await validate('--base', 'HEAD')).code).toBe(0);
    folder.write('new.yaml', registration('new', NEEDS_GATEWAY));
    expect((await validate('--base', 'HEAD')).code).toBe(1);
  });

  it('blames the newcomer for a taken name', async () => {
    folder.write('z.yaml', registration());
    commit();
    const file = folder.write(
      'a.yaml',
      registration().replace('team-a', 'team-b'),
    );
    expect((await validate('--base', 'HEAD')).findings).toMatchObject([
      { code: 'name-taken', file },
    ]);
  });

  it.each(['spec: 7', 'spec: { network: [] , labels: x }', 'spec:', 'spec: ['])(
    'lets a change mend %j',
    async spec => {
      const base = folder.write(
        '.base.yaml',
        registration().replace(/spec:.*/s, spec),
      );
      folder.write('edge.yaml', registration());
      expect(await validate('--base', base)).toEqual(CLEAN);
    },
  );

  it.each(['origin/main', '', '--help'])(
    'does not go on without the ref %j',
    async ref => {
      folder.write('edge.yaml', registration());
      commit();
      expect(await validate(`--base=${ref}`)).toMatchObject({
        code: 2,
        error: { message: expect.stringContaining('fetch the ref first') },
      });
    },
  );
});

it('annotates the line in GitHub Actions, whatever the file is called', async () => {
  folder.write('a,b:c%\n::d.yaml', registration('"50%"'));
  const env = { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: folder.path };
  const { stdout, stderr } = await clusterreg(['validate', folder.path], {
    env,
  });
  expect(stderr).toMatch(
    /^::error file=a%2Cb%3Ac%25%0A%3A%3Ad\.yaml,line=4,title=clusterreg invalid-name::metadata\.name: "50%25" is not [^\n]*\n$/,
  );
  expect(stdout).not.toMatch(/^::/m);
});
