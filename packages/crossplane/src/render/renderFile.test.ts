import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { registration } from '../__testUtils__/registration';
import { loadConfigurations } from '../loadConfigurations';
import { KclRuntime } from '../pipeline/KclRuntime';
import { exampleFiles } from './exampleFiles';
import { renderFile } from './renderFile';

const options = {
  runtime: new KclRuntime(),
  configurations: loadConfigurations(),
};
const folder = mkdtempSync(join(tmpdir(), 'render-'));

afterAll(async () => {
  rmSync(folder, { recursive: true });
  await options.runtime.close();
});

it('renders crossplane-dev1 without any environment', async () => {
  const file = exampleFiles('cluster-registration').find(path =>
    path.endsWith('/xr.yaml'),
  );
  const [, object] = await renderFile(file, options);
  const { labels, annotations, ...spec } =
    object.spec.forProvider.manifest.spec;

  expect(spec).toEqual({
    clusterName: 'crossplane-dev1',
    clusterType: 'default',
    argocdNamespace: 'argocd',
    networkKey: '10.31.103',
    providerConfigRef: { name: 'default' },
    kubeconfigSecretRef: {
      name: 'crossplane-dev1',
      namespace: 'argocd',
      key: 'kubeconfig',
    },
    skipReservation: false,
    createDNS: true,
    releaseOnDelete: true,
    preserveKubeconfigServer: true,
    useFQDNAsServer: false,
  });
  expect(labels).toMatchObject({
    'auto-project': 'true',
    'allow-all': 'false',
    'cicd-platform/tekton': 'true',
    'cicd-platform/dapr': 'false',
    'network-platform/cilium-gateway-secondary': 'false',
    'storage-platform.stuttgart-things.com/nfs-config': 'true',
  });
  expect(annotations['storage-platform.stuttgart-things.com/nfs-version']).toBe(
    '3',
  );
  expect(Object.keys(annotations)).toHaveLength(6);
});

it.each([
  [
    'a misspelt toggle',
    JSON.stringify(registration({ platform: { cicd: { tektn: true } } })),
    /bad\.yaml: .*tektn/,
  ],
  ['another kind', 'kind: ConfigMap', /bad\.yaml: The kind is ConfigMap/],
  ['broken YAML', 'a: [', /bad\.yaml:1: This is not valid YAML/],
  ['an empty file', '', /bad\.yaml holds no resource/],
])('refuses %s', async (_, content, message) => {
  const file = join(folder, 'bad.yaml');
  writeFileSync(file, content);
  await expect(renderFile(file, options)).rejects.toThrow(message);
});
