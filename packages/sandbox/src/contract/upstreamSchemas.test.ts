import {
  KclRuntime,
  loadConfigurations,
  runPipeline,
} from '@cluster-registration/crossplane';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { inCheckout } from '../checkout';
import { installCrds } from '../kubernetes/installCrds';
import { KINDS, refTo } from '../kubernetes/kinds';
import { readManifests } from '../kubernetes/readManifests';
import { manifestsIn, useKubernetes } from './__testUtils__/useKubernetes';

const { REFERENCE_DIR } = process.env;

const configurations = loadConfigurations();
const examples = configurations.flatMap(configuration => {
  const folder = inCheckout(
    'packages/crossplane',
    configuration.name,
    'examples',
  );
  return readdirSync(folder).map(file => [
    `${configuration.name}/${file}`,
    configuration,
    manifestsIn(folder, file)[0],
  ]);
});

const READY_PARTS = Object.fromEntries(
  ['rancher-cluster', 'push-secret', 'external-secret', 'registration'].map(
    name => [
      name,
      {
        status: {
          connectionSecret: 'built',
          conditions: [{ type: 'Ready', status: 'True' }],
        },
      },
    ],
  ),
);

(REFERENCE_DIR ? describe : describe.skip)(
  'strict validation by the upstream CRDs (needs REFERENCE_DIR)',
  () => {
    const kubernetes = useKubernetes();
    const runtime = new KclRuntime();
    const environmentConfigs = ['', 'rancher'].flatMap(folder =>
      manifestsIn('examples/crossplane', folder, 'environment-config.yaml'),
    );
    const dryRun = manifest =>
      kubernetes.client.apply(manifest, { dryRun: true });

    beforeAll(async () => {
      // No conversion webhook runs here.
      const crds = ['crds', 'apis/opentofu', 'apis/external-secrets']
        .flatMap(folder => readManifests(join(REFERENCE_DIR, folder)))
        .map(crd => ({
          ...crd,
          spec: { ...crd.spec, conversion: { strategy: 'None' } },
        }));
      await installCrds(kubernetes.client, crds);
      for (const name of [
        'argocd',
        ...examples.map(([, , xr]) => xr.metadata.namespace),
      ]) {
        await kubernetes.client.apply(refTo(KINDS.namespace, name));
      }
    }, 60_000);
    afterAll(() => runtime.close());

    it.each(configurations)(
      'accepts the package $name',
      async ({ name, xrd, composition }) => {
        for (const manifest of [
          xrd,
          composition,
          ...manifestsIn('packages/crossplane', name, 'crossplane.yaml'),
        ]) {
          expect(await dryRun(manifest)).toMatchObject({ spec: manifest.spec });
        }
      },
    );

    it.each([
      'environment-config',
      'provider-config',
      'provider-config-remote',
      'rancher/environment-config',
      'vault/crossplane-cluster',
      'vault/operator-cluster',
    ])('accepts the example %s', async name => {
      for (const manifest of manifestsIn(
        'examples/crossplane',
        `${name}.yaml`,
      )) {
        expect(await dryRun(manifest)).toMatchObject(manifest);
      }
    });

    it.each(examples)(
      'accepts %s and all that it becomes',
      async (_, { composition }, example) => {
        const { client } = kubernetes;
        const xr = await client.apply(example);
        // A Cluster composes its later parts only once the earlier ones are ready.
        const observed = xr.kind === 'Cluster' ? READY_PARTS : {};
        const { resources, status } = await runPipeline({
          runtime,
          composition,
          xr,
          observed,
          environmentConfigs,
        });
        expect(Object.keys(resources)).not.toEqual([]);

        for (const { resource } of Object.values(resources)) {
          const metadata = {
            ...resource.metadata,
            namespace: xr.metadata.namespace,
          };
          const wrapped = resource.spec?.forProvider?.manifest;
          for (const manifest of [
            { ...resource, metadata },
            ...(wrapped ? [wrapped] : []),
          ]) {
            expect(await dryRun(manifest)).toMatchObject(manifest);
          }
        }
        expect((await client.patchStatus(xr, status)).status).toEqual(status);
      },
    );

    it('refuses a misspelt field, so the checks above can fail', async () => {
      const { composition } = configurations[0];
      await expect(
        dryRun({
          ...composition,
          spec: { ...composition.spec, pipelines: [] },
        }),
      ).rejects.toThrow(/pipelines/);
    });
  },
);
