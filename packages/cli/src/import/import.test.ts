import { join } from 'node:path';
import { parse, parseAllDocuments, stringify } from 'yaml';
import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { CHECKOUT, useFolder } from '../__testUtils__/files';

const folder = useFolder();
const ENVIRONMENT = join(
  CHECKOUT,
  'examples/crossplane/environment-config.yaml',
);

/** `more` starts on line 13, inside the labels. */
const raw = (name = 'edge', more = '') => `\
apiVersion: clusterbook.stuttgart-things.com/v1alpha1
kind: ClusterbookCluster
metadata:
  name: ${name}
spec:
  clusterName: ${name}
  networkKey: "10.31.103"
  providerConfigRef: { name: default }
  preserveKubeconfigServer: true
  kubeconfigSecretRef: { name: ${name}, namespace: argocd }
  labels:
    security-platform: "true"
${more}`;

const run = (text, ...args) =>
  clusterreg(['import', folder.write('raw.yaml', text), ...args]);
const namesIn = ({ stdout }) =>
  parseAllDocuments(stdout).map(each => each.toJS().metadata.name);

it('prints a registration that validates, and renders to the same effect', async () => {
  const { code, stdout, stderr } = await run(
    raw(),
    '--owner',
    'payments',
    '-n',
    'team-a',
  );
  expect(code).toBe(0);
  expect(parse(stdout)).toEqual({
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'ClusterRegistration',
    metadata: {
      name: 'edge',
      namespace: 'team-a',
      annotations: { 'backstage.io/owner': 'group:default/payments' },
    },
    spec: {
      network: {
        key: '10.31.103',
        providerConfig: 'default',
        createDNS: false,
      },
      platform: { security: { externalSecrets: true, kyverno: true } },
      autoProject: false,
      argocdNamespace: 'argocd',
      adopt: true,
    },
  });
  expect(stderr).toContain('may hold older labels');
  expect(stderr).toContain('pruning a raw resource deregisters');
  const xr = folder.write('xr.yaml', stdout);
  expect((await clusterreg(['validate', xr])).code).toBe(0);
  expect(
    (await clusterreg(['render', xr, '--diff', join(folder.path, 'raw.yaml')]))
      .code,
  ).toBe(0);
});

it.each([
  [
    'several documents',
    `kind: ConfigMap\napiVersion: v1\n---\n${raw('a')}---\n${raw('b')}`,
  ],
  [
    'CRLF and a byte order mark',
    `\ufeff${raw('a')}---\n${raw('b')}`.replace(/\n/g, '\r\n'),
  ],
  [
    'a List',
    stringify({
      apiVersion: 'v1',
      kind: 'List',
      items: [parse(raw('a')), parse(raw('b'))],
    }),
  ],
])('reads %s', async (_, text) => {
  const result = await run(text);
  expect([result.code, namesIn(result)]).toEqual([0, ['a', 'b']]);
  expect(namesIn(await run(text, '--only', 'b'))).toEqual(['b']);
});

it('holds back a cluster that would change, until that is accepted', async () => {
  const text = `${raw('a')}---\n${raw('b', '    env: prod\n')}`;
  const held = await run(text, '--environment', ENVIRONMENT);
  expect([held.code, namesIn(held)]).toEqual([1, ['b']]);
  expect(held.stderr).toMatch(
    /error: spec.labels.env: .*the environment would set it/,
  );
  const accepted = await run(text, '--environment', ENVIRONMENT, '--accept');
  expect([accepted.code, namesIn(accepted)]).toEqual([0, ['a', 'b']]);
  expect(accepted.stderr).toContain('warning: spec.labels.env');
});

it('takes older labels from the Secret, and none of its data', async () => {
  const data = { config: 'c2VjcmV0' };
  const secret = folder.write(
    'secret.yaml',
    stringify({
      kind: 'Secret',
      metadata: {
        name: 'cluster-edge',
        labels: { 'security-platform/kyverno': 'false' },
        annotations: {
          'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify({
            data,
          }),
        },
      },
      data,
    }),
  );
  const result = await clusterregJson([
    'import',
    folder.write('raw.yaml', raw()),
    '--secret',
    secret,
  ]);
  expect(result.items[0].manifest.spec.platform).toEqual({
    security: { externalSecrets: true },
  });
  expect(JSON.stringify(result)).not.toMatch(/c2VjcmV0|may hold older/);
});

it.each(['10.30', 'no', '010', 'true', '~'])(
  'Y10: flags the unquoted %s, even with --accept',
  async value => {
    expect(
      await run(raw('edge', `    version: ${value}\n`), '--accept'),
    ).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(
        /raw.yaml:13: error: spec.labels.version: /,
      ),
    });
  },
);

it('Y10: keeps the same words when they are quoted', async () => {
  const { stdout } = await run(raw('edge', '    a: "10.30"\n    b: "no"\n'));
  expect(parse(stdout, { version: '1.1' }).spec.labels).toEqual({
    a: '10.30',
    b: 'no',
  });
});

const bomb = Array.from(
  { length: 12 },
  (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : 'x')}]`,
).join('\n');

it.each([
  [
    'a duplicate key',
    raw('edge', '    security-platform: "false"\n'),
    /raw.yaml:13: error/,
  ],
  ['tab indentation', raw('edge', '\tenv: dev\n'), /raw.yaml:13: error/],
  [
    'another kind',
    raw().replace('ClusterbookCluster', 'Vcluster'),
    /holds no ClusterbookCluster/,
  ],
  [
    'aliases that expand enormously',
    `${raw()}${bomb}\n`,
    /raw.yaml:\d+: error/,
  ],
  ['one cluster twice', `${raw()}---\n${raw()}`, /raw.yaml:17: error: .*twice/],
])('Y11: refuses %s', async (_, text, message) => {
  expect(await run(text)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

it.each([[['--propose']], [['--wait']], [['--owner', 'a b']]])(
  'takes %j for wrong usage',
  async args => {
    expect((await run(raw(), ...args)).code).toBe(2);
  },
);
