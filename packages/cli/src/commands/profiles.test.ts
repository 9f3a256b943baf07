import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { clusterreg, clusterregJson } from '../__testUtils__/clusterreg';
import { CHECKOUT, useFolder } from '../__testUtils__/files';

const folder = useFolder();
const reference = process.env.REFERENCE_DIR;

const CRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: clusters.db.example.org }
spec:
  group: db.example.org
  scope: Namespaced
  names: { kind: Cluster, plural: clusters }
  versions:
    - name: v1beta1
      served: true
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [engine]
              properties:
                engine: { type: string }
                adminPassword: { type: string }
    - { name: v1, served: true, storage: true, schema: *schema }
`;

const PROFILE = `id: db
schema: { file: crd.yaml }
fields:
  spec.engine: { immutable: The data would be lost. }
  spec.adminPassword: { secret: Use a Secret. }
`;

const manifest = (spec, version = 'v1') => `
apiVersion: db.example.org/${version}
kind: Cluster
metadata: { name: one }
spec: { ${spec} }
`;

async function validate(profile, content, ...more) {
  folder.write('crd.yaml', CRD);
  const { code, findings, error } = await clusterregJson([
    ...['validate', folder.write('one.yaml', content)],
    ...['--profile', folder.write('profile.yaml', profile), ...more],
  ]);
  return { code, error, codes: findings?.map(each => each.code), findings };
}

it('drafts a profile that loads as it is', async () => {
  const crd = folder.write('crd.yaml', CRD);
  const { stdout } = await clusterreg(['profile', 'init', crd]);
  expect(stdout).toMatch(/^id: db-example-cluster$/m);
  expect(stdout).toMatch(/^lead:\n {2}- spec.engine$/m);
  expect(stdout).toMatch(/^# +spec.adminPassword:\n# +secret/m);
  expect(await validate(stdout, manifest('engine: a'))).toMatchObject({
    code: 0,
  });
  expect((await validate(stdout, manifest(''))).codes).toEqual([
    'missing-field',
  ]);
});

it('takes a live schema from --schema, and asks for it', async () => {
  const crd = folder.write('crd.yaml', CRD);
  const { stdout } = await clusterreg(['profile', 'init', crd, '--live']);
  const valid = manifest('engine: a');
  expect((await validate(stdout, valid, '--schema', crd)).code).toBe(0);
  expect(await validate(stdout, valid)).toMatchObject({
    code: 2,
    error: { message: expect.stringContaining('Give it with --schema') },
  });
});

it('prints roles that name only the kind and its CRD', async () => {
  const crd = folder.write('crd.yaml', CRD);
  const { stdout } = await clusterreg([
    ...['profile', 'init', crd, '--live', '--rbac'],
  ]);
  expect(stdout).toMatch(/resourceNames:\s+- clusters.db.example.org/);
  expect(stdout.match(/^kind: ClusterRole$/gm)).toHaveLength(3);
});

it('runs a profile’s locks against the base', async () => {
  const base = ['--base', folder.write('old.yaml', manifest('engine: a'))];
  expect(await validate(PROFILE, manifest('engine: b'), ...base)).toMatchObject(
    { code: 1, codes: ['immutable'] },
  );
});

it.each(['v1', 'v1beta1'])('refuses a secret in %s', async version => {
  const leak = manifest('engine: a, adminPassword: correct-horse', version);
  const result = await validate(PROFILE, leak);
  expect(result).toMatchObject({ code: 1, codes: ['plain-text-secret'] });
  expect(JSON.stringify(result)).not.toContain('correct-horse');
});

it('says that another served version is checked by its schema alone', async () => {
  expect(
    await validate(PROFILE, manifest('engine: a', 'v1beta1')),
  ).toMatchObject({ code: 0, codes: ['not-checked'] });
});

it('names the line of a mistake in a profile', async () => {
  const wrong = PROFILE.replace('spec.engine', 'spec.engin');
  expect(await validate(wrong, manifest('engine: a'))).toMatchObject({
    code: 2,
    error: { message: expect.stringMatching(/profile.yaml:4: .*"engine"/) },
  });
});

(reference ? describe : describe.skip)('with the reference', () => {
  it('drafts a profile for each reference schema', async () => {
    const apis = join(reference, 'apis');
    const schemas = readdirSync(apis, { recursive: true })
      .map(name => join(apis, String(name)))
      .filter(file => /\.yaml$/.test(file) && !file.includes('/examples/'))
      .filter(file => readFileSync(file).length < 100_000);
    expect(schemas.length).toBeGreaterThan(5);
    for (const [index, schema] of schemas.entries()) {
      const { stdout } = await clusterreg(['profile', 'init', schema]);
      folder.write(`profiles/${index}.yaml`, stdout);
    }
    const { code, stderr } = await clusterreg([
      ...['validate', join(apis, 'stackit/examples')],
      ...['--profile', join(folder.path, 'profiles')],
    ]);
    expect({ code, stderr }).toMatchObject({ code: 0 });
  }, 60_000);

  it('accepts upstream’s claims under the example profile', async () => {
    const caas = join(reference, 'apis/caas');
    const { code, findings } = await clusterregJson([
      ...['validate', join(caas, 'examples/argocd'), '--schema', caas],
      ...['--profile', join(CHECKOUT, 'examples/profiles/caas-cluster.yaml')],
    ]);
    expect({ code, findings }).toMatchObject({
      code: 0,
      // Upstream leaves this one to be substituted.
      findings: [{ code: 'skipped', path: 'spec.parameters.iam.roleArn' }],
    });
  });
});

it('says that a module’s code did not run, and refuses a misspelt built-in name', async () => {
  const naming = (code, ...more) =>
    validate(`${PROFILE}code: ${code}`, manifest('engine: a'), ...more);
  expect(await naming('acme/db')).toMatchObject({
    code: 0,
    codes: ['not-checked'],
  });
  expect(await naming('acme/db', '--strict')).toMatchObject({ code: 1 });
  expect(await naming('cluster-api-clas')).toMatchObject({ code: 2 });
});
