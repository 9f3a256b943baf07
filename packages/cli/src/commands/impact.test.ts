import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { registration, useFolder } from '../__testUtils__/files';

const folder = useFolder();

const clusters = (matchLabels, ...matchExpressions) => ({
  clusters: { selector: { matchLabels, matchExpressions } },
});
const SETS = {
  kyverno: clusters(
    { 'security-platform': 'true' },
    { key: 'security-platform/kyverno', operator: 'NotIn', values: ['false'] },
  ),
  addressed: clusters(
    {},
    {
      key: 'clusterbook.stuttgart-things.com/allocation-ip',
      operator: 'Exists',
    },
  ),
  backups: clusters({ env: 'prod' }),
  debugging: clusters({ env: 'dev' }),
  audit: clusters({ audited: 'yes' }),
  previews: {
    matrix: { generators: [clusters({ env: 'dev' }), { pullRequest: {} }] },
  },
};

function impact(...args) {
  for (const [name, generator] of Object.entries(SETS)) {
    const template = { metadata: { name: `${name}-{{name}}` } };
    folder.write(
      `sets/${name}.json`,
      JSON.stringify({
        apiVersion: 'argoproj.io/v1alpha1',
        kind: 'ApplicationSet',
        metadata: { name },
        spec: { generators: [generator], template },
      }),
    );
  }
  return ['impact', '--sets', `${folder.path}/sets`, ...args];
}

const prod = () =>
  folder.write(
    'prod.yaml',
    registration(
      'edge',
      '  labels: { env: prod, audited: "yes" }\n  platform: { security: { kyverno: true } }\n',
    ),
  );
const dev = () =>
  folder.write('dev.yaml', registration('edge', '  labels: { env: dev }\n'));

it('lists what a new cluster gets, with the address that it has yet to be given', async () => {
  expect(await clusterregJson(impact(prod()))).toEqual({
    code: 0,
    created: ['addressed', 'audit', 'backups', 'kyverno'],
    removed: [],
    kept: [],
    undecided: [],
  });
});

it('follows a change of env, and keeps what a dropped label selects', async () => {
  const args = impact(dev(), '--base', prod());
  expect(await clusterregJson(args)).toEqual({
    code: 0,
    created: ['debugging'],
    removed: ['backups', 'kyverno'],
    kept: ['addressed', 'audit'],
    undecided: ['previews'],
  });
  expect((await clusterreg(args)).stdout).toContain(
    'Removes backups-edge (ApplicationSet backups): the workloads are deleted.',
  );
});

it('warns of a set that it cannot read', async () => {
  folder.write(
    'sets/chart.yaml',
    'kind: ApplicationSet\n{{- if .Values.on }}\n',
  );
  expect((await clusterreg(impact(dev()))).stderr).toMatch(
    /chart\.yaml.*may be left out/,
  );
});

it('refuses a wrong manifest, an unreadable base, and a folder without sets', async () => {
  const wrong = folder.write(
    'wrong.yaml',
    registration('edge', '  lables: {}\n'),
  );
  const broken = folder.write('broken.yaml', registration('edge', '  [\n'));
  expect(await clusterreg(impact(wrong))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('wrong.yaml:11'),
  });
  expect(await clusterreg(impact(dev(), '--base', broken))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('broken.yaml'),
  });
  expect(await clusterreg(['impact', dev(), '--sets', dev()])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('holds no ApplicationSet'),
  });
});

it.each(['', 'metadata:', 'metadata: { name: }'])(
  'names a set that has no name: %j',
  async metadata => {
    const set = folder.write(
      'nameless.yaml',
      `apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\n${metadata}\nspec: {}\n`,
    );
    expect(await clusterreg(['impact', dev(), '--sets', set])).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/nameless.yaml:.*has no plain name/),
    });
  },
);
