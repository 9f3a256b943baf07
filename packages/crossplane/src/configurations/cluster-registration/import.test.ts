import {
  DEFAULT_CATALOGUE,
  applyDefaults,
  catalogueLabels,
  convertCluster,
  registrationSchema,
  renderClusterbookCluster,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import fc from 'fast-check';
import omit from 'lodash/omit';
import pick from 'lodash/pick';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  environmentConfig,
  observing,
  registered,
  useComposition,
} from '../../__testUtils__/registration';

const { REFERENCE_DIR } = process.env;
const CB = 'clusterbook.stuttgart-things.com';
const NFS = 'storage-platform.stuttgart-things.com';
const SWITCHES = ['auto-project', ...catalogueLabels(DEFAULT_CATALOGUE)];

const PREVIEWS = [
  'homerun2',
  'machinery',
  'machinery-catalog-locator',
  'machinery-catalog-publisher',
].map(name => `${name}-pr-preview`);

const some = fields =>
  fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const oneOf = fc.constantFrom;
const labels = some({
  ...Object.fromEntries(
    SWITCHES.map(key => [key, oneOf('true', 'true', 'false', 'False', '')]),
  ),
  env: oneOf('dev', 'LabUL'),
  'example.org/rack': oneOf('10.30', 'no', ''),
  ...Object.fromEntries(PREVIEWS.map(key => [key, oneOf('true', 'false')])),
});
const secretRef = {
  name: oneOf('edge', 'other'),
  namespace: oneOf('argocd', 'gitops'),
};

const rawSpec = fc
  .tuple(
    some({
      clusterType: oneOf('default', 'kind', 'rke2', ''),
      argocdNamespace: oneOf('argocd', 'gitops'),
      createDNS: fc.boolean(),
      releaseOnDelete: fc.boolean(),
      useFQDNAsServer: fc.boolean(),
      serverPort: oneOf(6443, 443),
      serverSubdomain: oneOf('api', 'k8s'),
      lbRange: oneOf({ start: '172.18.0.10', stop: '172.18.0.20' }),
      annotations: some({
        note: fc.string(),
        [`${CB}/vault-server`]: oneOf('https://vault.example.org'),
        [`${NFS}/nfs-version`]: oneOf('3', '4.1'),
      }),
    }),
    fc.oneof(
      {
        weight: 3,
        arbitrary: fc.record({
          networkKey: oneOf('10.31.101', '10.31.103'),
          providerConfigRef: oneOf({ name: 'default' }, { name: 'lab' }),
          preserveKubeconfigServer: fc.boolean(),
        }),
      },
      oneOf(
        { skipReservation: true, preserveKubeconfigServer: true },
        { clusterType: 'kind', preserveKubeconfigServer: true },
      ),
    ),
    fc.oneof(
      {
        weight: 6,
        arbitrary: fc.record({
          kubeconfigSecretRef: fc.record(
            { ...secretRef, key: oneOf('kubeconfig', 'value') },
            { requiredKeys: ['name', 'namespace'] },
          ),
          labels,
        }),
      },
      fc.record({
        existingSecretRef: fc.record(secretRef),
        labels: some({ env: oneOf('prod') }),
      }),
    ),
  )
  .map(parts =>
    JSON.parse(
      JSON.stringify(Object.assign({ clusterName: 'edge' }, ...parts)),
    ),
  );

// It disagrees with the operator's defaults wherever a registration can overrule it.
const ENVIRONMENT = {
  argocdNamespace: 'elsewhere',
  network: { key: '10.9.9', providerConfig: 'far' },
};
const related = [environmentConfig(ENVIRONMENT)];
const asResource = spec => ({
  apiVersion: `${CB}/v1alpha1`,
  kind: 'ClusterbookCluster',
  metadata: { name: 'edge' },
  spec,
});
const imported = (spec, options = {}) =>
  convertCluster(asResource(spec), {
    namespace: 'team-a',
    related,
    ...options,
  });
const rendered = ({ manifest }) =>
  renderClusterbookCluster(
    applyDefaults(manifest, registrationSchema),
    ENVIRONMENT,
    DEFAULT_CATALOGUE,
  ).resource;

/** What the operator makes of a spec, switches aside. Written apart from the product's own comparison. */
function behaviour(spec) {
  const byName = spec.useFQDNAsServer && spec.createDNS;
  return {
    ...pick(
      spec,
      'clusterName',
      'networkKey',
      'providerConfigRef',
      'lbRange',
      'existingSecretRef',
      'serverPort',
      'serverSubdomain',
    ),
    type: spec.clusterType || 'default',
    argocd: spec.argocdNamespace ?? 'argocd',
    flags: [spec.skipReservation, spec.createDNS, spec.releaseOnDelete].map(
      Boolean,
    ),
    server:
      (spec.preserveKubeconfigServer && 'kubeconfig') ||
      (byName ? 'name' : 'address'),
    kubeconfig: spec.kubeconfigSecretRef && {
      key: 'kubeconfig',
      ...spec.kubeconfigSecretRef,
    },
    project: spec.labels?.['auto-project'] === 'true',
    labels: omit(spec.labels, SWITCHES),
    annotations: spec.annotations ?? {},
  };
}

it('keeps every field, whether or not the environment is known', () => {
  fc.assert(
    fc.property(rawSpec, fc.boolean(), (spec, known) => {
      const conversion = imported(spec, known ? {} : { related: undefined });
      expect(behaviour(rendered(conversion).spec)).toEqual(behaviour(spec));
    }),
    { seed: 6, numRuns: 200 },
  );
});

(REFERENCE_DIR ? describe : describe.skip)('with the reference', () => {
  it('selects the same ApplicationSets, older labels included (needs REFERENCE_DIR)', () => {
    const sets = Object.values(
      JSON.parse(
        readFileSync(join(REFERENCE_DIR, 'platform-sets.json'), 'utf8'),
      ),
    )
      .find(Array.isArray)
      .filter(({ path }) => path.startsWith('platforms/'));
    const holds = {
      Exists: (on, { key }) => key in on,
      NotIn: (on, { key, values }) => !values.includes(on[key]),
    };
    const everSelected = new Set();
    const selected = on =>
      sets
        .filter(
          ({ selector: { matchLabels, matchExpressions } }) =>
            Object.entries(matchLabels).every(
              ([key, value]) => on[key] === value,
            ) && matchExpressions.every(each => holds[each.operator](on, each)),
        )
        .map(({ path }) => path);
    // The operator never removes a key.
    const written = (spec, before) => ({
      ...before,
      ...(spec.networkKey && { [`${CB}/allocation-ip`]: '10.31.103.7' }),
      ...(spec.clusterType && { [`${CB}/cluster-type`]: spec.clusterType }),
      ...spec.labels,
    });

    fc.assert(
      fc.property(
        rawSpec.filter(spec => !spec.existingSecretRef),
        fc.option(labels, { freq: 2 }),
        (spec, older) => {
          const today = written(spec, older);
          const secrets = older
            ? [{ name: 'cluster-edge', labels: today, annotations: {} }]
            : [];
          const next = rendered(imported(spec, { secrets })).spec;
          expect(selected(written(next, today))).toEqual(selected(today));
          // And so would a Secret that is made anew.
          expect(selected(written(next, {}))).toEqual(selected(today));
          selected(today).forEach(path => everSelected.add(path));
        },
      ),
      { seed: 6, numRuns: 200 },
    );
    expect(everSelected).toEqual(new Set(sets.map(({ path }) => path)));
  });
});

describe('the shipped Composition', () => {
  const compose = useComposition();

  it('adopts each of a sample without a hold, writes what the proof rendered, and names each label that it writes', async () => {
    for (const spec of fc.sample(rawSpec, { seed: 6, numRuns: 8 })) {
      const conversion = imported(spec);
      const first = await compose(conversion.manifest, related);
      const { manifest, policies } = await compose(
        conversion.manifest,
        related,
        observing(first.object, registered(asResource(spec))),
      );
      expect(manifest).toEqual(
        omit(rendered(conversion), spec.clusterType ? [] : 'spec.clusterType'),
      );
      const said = conversion.findings.find(
        ({ code }) => code === 'switches-written',
      )?.message;
      expect(said?.match(/[^ ]+=\w+/g).sort() ?? []).toEqual(
        Object.entries(manifest.spec.labels ?? {})
          .filter(([key, value]) => spec.labels?.[key] !== value)
          .map(label => label.join('='))
          .sort(),
      );
      expect(policies).toEqual(['Observe', 'Create', 'Update']);
    }
  }, 120_000);
});
