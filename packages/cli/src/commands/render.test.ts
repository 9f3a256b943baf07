import { join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { clusterreg } from '../__testUtils__/clusterreg';
import { CHECKOUT, registration, useFolder } from '../__testUtils__/files';

const folder = useFolder();
const ENVIRONMENT = join(
  CHECKOUT,
  'examples/crossplane/environment-config.yaml',
);
const render = (content, ...args) =>
  clusterreg(['render', folder.write('xr.yaml', content), ...args]);
const withTekton = registration(
  'edge',
  '  platform: { cicd: { tekton: true } }',
);

it('prints the ClusterbookCluster, with every toggle written out', async () => {
  const { code, stdout } = await render(withTekton);
  expect(code).toBe(0);
  expect(parse(stdout)).toMatchObject({
    kind: 'ClusterbookCluster',
    metadata: { name: 'edge' },
    spec: {
      networkKey: '10.31.103',
      labels: {
        'cicd-platform': 'true',
        'cicd-platform/tekton': 'true',
        'cicd-platform/kargo': 'false',
      },
    },
  });
});

it('renders each registration of a file, and nothing else', async () => {
  const { stdout } = await render(
    [registration('a'), 'kind: ConfigMap\n', registration('b')].join('---\n'),
  );
  expect(
    parseAllDocuments(stdout).map(each => each.toJS().metadata.name),
  ).toEqual(['a', 'b']);
});

it('takes the pool from --environment, and asks for that without it', async () => {
  const bare = registration().replace(/spec:.*/s, 'spec: {}');
  expect(await render(bare)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('--environment'),
  });
  expect(
    parse((await render(bare, '--environment', ENVIRONMENT)).stdout).spec
      .networkKey,
  ).toBe('10.31.103');
});

it('refuses an environment that no manifest could select', async () => {
  const unlabelled = folder.write(
    'env.yaml',
    'apiVersion: apiextensions.crossplane.io/v1beta1\nkind: EnvironmentConfig',
  );
  expect(
    await render(registration(), '--environment', unlabelled),
  ).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('with the label'),
  });
});

it('prints nothing for a wrong manifest', async () => {
  expect(await render(withTekton.replace('tekton', 'tekon'))).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(
      'xr.yaml:11: error: spec.platform.cicd.tekon',
    ),
  });
});

it('compares with an existing ClusterbookCluster', async () => {
  const raw = folder.write('raw.yaml', (await render(withTekton)).stdout);
  expect(await render(withTekton, '--diff', raw)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('same effect'),
  });
  expect(
    await render(withTekton.replace('.103', '.104'), '--diff', raw),
  ).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(
      'spec.networkKey: "10.31.103" -> "10.31.104"',
    ),
  });
});

it('refuses an unknown environment only where the environments are known', async () => {
  const typo = registration('edge', '  environmentConfig: typo');
  expect((await render(typo)).code).toBe(0);
  expect(await render(typo, '--environment', ENVIRONMENT)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("environment 'typo'"),
  });
});
