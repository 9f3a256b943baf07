import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { clusterreg } from '../__testUtils__/clusterreg';
import { CHECKOUT, useFolder } from '../__testUtils__/files';

const folder = useFolder();
const TOKEN = 'made-up-token-of-shop-prod';
const PROFILE = [
  ...['--profile', join(CHECKOUT, 'examples/profiles/gitops-bridge.yaml')],
  ...[
    '--schema',
    join(CHECKOUT, 'packages/sandbox/manifests/crds/externalSecret.yaml'),
  ],
];
const base64 = text => Buffer.from(text).toString('base64');
const example = parse(
  readFileSync(
    join(CHECKOUT, 'examples/gitops-bridge/exported-secret.yaml'),
    'utf8',
  ),
);

/** As kubectl prints it. */
function exported({ data = {}, annotations = {}, name = 'shop-prod' } = {}) {
  const { stringData, metadata, ...secret } = example;
  const entries = Object.entries({ ...stringData, ...data });
  const item = {
    ...secret,
    metadata: {
      ...metadata,
      name,
      annotations: { ...metadata.annotations, ...annotations },
    },
    data: Object.fromEntries(
      entries.map(([key, value]) => [key, base64(value)]),
    ),
  };
  return stringify({ apiVersion: 'v1', kind: 'List', items: [item] });
}

async function convert(text, ...more) {
  const file = folder.write('secret.yaml', text);
  const result = await clusterreg([
    'import',
    file,
    '--owner',
    'payments',
    ...PROFILE,
    ...more,
  ]);
  const printed = result.stdout + result.stderr;
  for (const secret of [
    TOKEN,
    base64(TOKEN),
    base64(example.stringData.config),
  ]) {
    expect(printed).not.toContain(secret);
  }
  return result;
}

it('keeps the names, labels and annotations, and no copy of the credentials', async () => {
  const text = exported({
    name: 'cluster-shop',
    annotations: {
      'kubectl.kubernetes.io/last-applied-configuration':
        JSON.stringify(example),
      'objectset.rio.cattle.io/applied': 'H4sIAAAA',
      'example.org/note': `The token is ${TOKEN}`,
      'example.org/backup': base64(example.stringData.config),
    },
  });
  const { code, stdout, stderr } = await convert(text);
  expect(code).toBe(0);
  expect(stderr).toContain('example.org/note');
  const { metadata, spec } = parse(stdout);
  expect(metadata).toMatchObject({ name: 'shop-prod', namespace: 'argocd' });
  expect(spec.data[1].remoteRef).toEqual({
    key: 'clusters/default/payments/shop-prod',
    property: 'config',
  });
  expect(spec.target).toEqual({
    name: 'cluster-shop',
    template: {
      mergePolicy: 'Merge',
      data: { name: 'shop-prod' },
      metadata: {
        labels: example.metadata.labels,
        annotations: example.metadata.annotations,
      },
    },
  });
  expect((await convert(text, '--json')).code).toBe(0);
  expect(
    (
      await clusterreg([
        'validate',
        folder.write('new.yaml', stdout),
        ...PROFILE,
      ])
    ).code,
  ).toBe(0);
});

it.each([
  ['data.project', exported({ data: { project: 'shop' } })],
  [
    'metadata.labels.environment',
    exported().replace(/ +environment: prod\n/, ''),
  ],
])('stops at %s until that is accepted', async (path, text) => {
  expect(await convert(text)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(path),
  });
  expect((await convert(text, '--accept')).code).toBe(0);
});

it.each([
  [
    'is not valid YAML',
    `kind: Secret\nstringData:\n  config: {"bearerToken":"${TOKEN}"\n  a: *${TOKEN}`,
  ],
  [
    'holds no Secret with the label',
    exported().replace('secret-type: cluster', 'secret-type: repository'),
  ],
  [
    'two clusters named shop-prod',
    `${exported()}---\n${exported({ name: 'other' })}`,
  ],
  ['two opening braces', exported({ annotations: { note: '{{ .config }}' } })],
])('says “%s”', async (message, text) => {
  expect(await convert(text)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
});
