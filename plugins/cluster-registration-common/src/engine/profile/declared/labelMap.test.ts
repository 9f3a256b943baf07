import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { errorsOf, target } from '../../../__testUtils__/requests';
import { BUILT_IN_KINDS } from '../../../kinds/builtInProfiles';
import { draftChange } from '../../flows/change/draftChange';
import { draftRequest } from '../../flows/create/draftRequest';
import { buildProfile } from '../definition/buildProfile';
import { withCatalogueFile } from '../definition/declaredComponents';
import { parseDefinition } from '../definition/parseDefinition';
import { withCode } from './withCode';

const CHECKOUT = join(__dirname, '../../../../../..');
const REFERENCE = process.env.REFERENCE_DIR;
const read = (...path) => parse(readFileSync(join(...path), 'utf8'));
const example = read(CHECKOUT, 'examples/profiles/gitops-bridge.yaml');
const ownCrd = read(
  CHECKOUT,
  'packages/sandbox/manifests/crds/externalSecret.yaml',
);
const build = (more = {}, crd = ownCrd) =>
  buildProfile(
    parseDefinition({ ...example, ...more }, BUILT_IN_KINDS),
    crd,
    BUILT_IN_KINDS,
  );

const LABELS = 'spec.target.template.metadata.labels';
const inTemplate = template => ({ target: { template } });
const withLabels = labels => inTemplate({ metadata: { labels } });
const entry = key =>
  ['server', 'config'].map(property => ({
    secretKey: property,
    remoteRef: { key, property },
  }));

function using(profile) {
  const context = { profile, target };
  const draft = (request = {}) =>
    draftRequest({ name: 'edge', owner: 'payments', ...request }, context);
  const owners = ['group:default/payments', 'group:default/platform'];
  const change = ({ ref, manifest }, patch) =>
    draftChange({ ref, manifest, live: 'absent', owners }, patch, {
      profile,
      target: { ...target, grants: target.grants.slice(0, 1) },
    });
  return { profile, draft, change };
}

(['the sandbox’s', 'the real'] as const).forEach(which =>
  (which === 'the real' && !REFERENCE ? describe.skip : describe)(
    `gitops-bridge on ${which} CRD`,
    () => {
      let profile;
      let draft;
      let change;
      beforeAll(() => {
        const crd =
          which === 'the real'
            ? read(
                REFERENCE,
                'apis/external-secrets/external-secrets.io_externalsecrets.yaml',
              )
            : ownCrd;
        ({ profile, draft, change } = using(build({}, crd)));
      });

      it('writes labels, and where the credentials are', () => {
        const { ref, file, findings, description } = draft({
          preset: 'autoscaling',
        });
        expect(findings).toEqual([]);
        expect(ref.namespace).toBeUndefined();
        expect(file.path).toBe('clusters/_/edge.gitops-bridge.yaml');
        expect(parse(file.content)).toEqual({
          apiVersion: 'external-secrets.io/v1',
          kind: 'ExternalSecret',
          metadata: {
            name: 'edge',
            namespace: 'argocd',
            annotations: { 'backstage.io/owner': 'group:default/payments' },
          },
          spec: {
            secretStoreRef: {
              kind: 'ClusterSecretStore',
              name: 'argocd-clusters',
            },
            data: entry('clusters/default/payments/edge'),
            target: {
              name: 'edge.cluster',
              template: {
                mergePolicy: 'Merge',
                data: { name: 'edge' },
                metadata: {
                  labels: {
                    'argocd.argoproj.io/secret-type': 'cluster',
                    cluster_name: 'edge',
                    environment: 'dev',
                    enable_metrics_server: 'true',
                    enable_vpa: 'true',
                  },
                  annotations: {
                    addons_repo_url:
                      'https://git.example.org/platform/addons.git',
                    addons_repo_revision: 'main',
                  },
                },
              },
            },
          },
        });
        expect(description.features).toEqual([
          {
            group: 'Add-ons',
            items: ['Metrics Server', 'Vertical Pod Autoscaler'],
          },
        ]);
        expect(description.settings).toContainEqual(
          expect.objectContaining({ label: 'Label environment', value: 'dev' }),
        );
      });

      it.each([
        ['spec.data', { data: entry('clusters/default/platform/edge') }],
        [
          'spec.dataFrom',
          {
            dataFrom: [{ extract: { key: 'clusters/default/platform/edge' } }],
          },
        ],
        [
          'spec.secretStoreRef',
          { secretStoreRef: { name: 'vault-kubeconfigs' } },
        ],
        ['spec.target.name', { target: { name: 'argocd-secret' } }],
        [
          'spec.target.template.data',
          inTemplate({
            data: { name: 'edge', server: 'https://kubernetes.default.svc' },
          }),
        ],
        [
          'spec.target.template.templateFrom',
          inTemplate({ templateFrom: [{ literal: 'a: b' }] }),
        ],
        [`${LABELS}.allow-all`, withLabels({ 'allow-all': 'true' })],
      ])('keeps %s from an ordinary team', (path, spec) => {
        const refusal = [expect.stringMatching(/^not-allowed at /)];
        const refused = [draft({ spec }), change(draft(), { spec })];
        expect(refused.map(errorsOf)).toEqual([refusal, refusal]);
        expect(refused[0].findings[0].path.replace(/\["(.*)"\]/, '.$1')).toBe(
          path,
        );
        expect(errorsOf(draft({ spec, owner: 'platform' }))).toEqual([]);
      });

      it('lets a team keep what the platform team set, but neither alter nor remove it', () => {
        const imported = draft({
          spec: { data: entry('old/edge'), target: { name: 'edge' } },
        });
        expect(
          errorsOf(change(imported, { components: { ingressNginx: true } })),
        ).toEqual([]);
        expect(
          errorsOf(change(imported, { spec: { data: entry('old/other') } })),
        ).toEqual(['not-allowed at spec.data']);
        expect(
          errorsOf(change(imported, { spec: { target: { name: null } } })),
        ).toEqual(['not-allowed at spec.target.name']);
      });

      it('keeps its credentials at a hand-over, which opens none of the next owner’s', () => {
        const metadata = { annotations: { 'backstage.io/owner': 'platform' } };
        const spec = { data: entry('clusters/default/platform/edge') };
        expect(errorsOf(change(draft(), { metadata }))).toEqual([]);
        expect(errorsOf(change(draft(), { metadata, spec }))).toEqual([
          'not-allowed at spec.data',
        ]);
      });

      it.each([
        [
          'two opening braces',
          {
            spec: inTemplate({
              metadata: { annotations: { note: '{{ .config }}' } },
            }),
          },
        ],
        [
          'not a valid label value',
          { spec: withLabels({ note: '{{ .config }}' }) },
        ],
        [
          'must be "cluster"',
          {
            spec: withLabels({
              'argocd.argoproj.io/secret-type': 'repository',
            }),
          },
        ],
        [
          'must be "edge" too',
          { spec: inTemplate({ data: { name: 'other' } }), owner: 'platform' },
        ],
        ['uses the name "in-cluster" itself', { name: 'in-cluster' }],
        ['all in the namespace argocd', { namespace: 'team-payments' }],
        ['needs Metrics Server', { components: { vpa: true } }],
        ['no component "vap"', { components: { vap: true } }],
        ['true or false', { components: { vpa: 'yes' } }],
      ])('refuses with “%s”', (message, request) => {
        expect(draft(request).findings).toContainEqual(
          expect.objectContaining({
            severity: 'error',
            message: expect.stringContaining(message),
          }),
        );
      });

      it('writes a switch as off, since the label may not be the controller’s to remove', () => {
        const { changes, consequences } = change(
          draft({ preset: 'autoscaling' }),
          { components: { addons: { vpa: false } } },
        );
        expect(changes).toEqual([
          { path: `${LABELS}.enable_vpa`, from: 'true', to: 'false' },
        ]);
        expect(consequences).toMatchObject([
          { code: 'workloads-left', component: 'addons.vpa' },
        ]);
      });

      it('is known to be Argo CD’s cluster of its name only once it has made its Secret', () => {
        const { manifest } = draft({ components: { ingressNginx: true } });
        // As the browser makes it.
        const { argoCd } = withCode(
          JSON.parse(JSON.stringify({ ...profile, argoCd: undefined })),
        );
        const bound = name =>
          argoCd.cluster({ ...manifest, status: { binding: { name } } }, {});
        expect(argoCd.cluster(manifest, {}).identified).toBe(false);
        expect(bound('').identified).toBe(false);
        expect(bound('edge.cluster')).toMatchObject({
          identified: true,
          namespace: 'argocd',
          enabled: ['addons.ingressNginx'],
          labels: { environment: 'dev' },
        });
      });
    },
  ),
);

it('switches a registration’s components by the same spelling', () => {
  const { draft, change } = using(BUILT_IN_KINDS.profiles[0]);
  const created = draft({ components: { kyverno: true } });
  expect(created.manifest.spec.platform).toEqual({
    security: { kyverno: true },
  });
  expect(
    change(created, { components: { 'security.kyverno': false } }).changes,
  ).toEqual([
    { path: 'spec.platform.security.kyverno', from: true, to: false },
  ]);
  expect(errorsOf(draft({ components: { certManagerInstall: true } }))).toEqual(
    ['invalid-value at components.certManagerInstall'],
  );
});

it.each([
  [
    { components: { ...example.components, labels: 'spec.target.lables' } },
    'components.labels: The schema has no field',
  ],
  [
    { components: { ...example.components, labels: 'spec.target.name' } },
    'needs a map of texts',
  ],
  [
    { components: { ...example.components, file: 'a.yaml' } },
    'exactly one of catalogue and file',
  ],
  [
    { components: { labels: LABELS, catalogue: { groups: { a: {} } } } },
    'components.catalogue.groups.a.components',
  ],
  [{ components: undefined }, 'argoCd: This needs components'],
  [
    { argoCd: { registeredWhen: 'self.status.bound' } },
    'argoCd.registeredWhen',
  ],
  [
    { presets: [{ id: 'a', title: 'A', components: ['vap'] }] },
    'presets[0].components: There is no component',
  ],
])('refuses the definition %#', (more, message) => {
  expect(() => build(more)).toThrow(message);
});

it('reads a catalogue’s file, and names the line of a mistake', () => {
  const definition = {
    id: 'a',
    components: { labels: LABELS, file: 'mine.yaml' },
  };
  const text = 'groups:\n  a:\n    components:\n      b: { label: b }\n';
  expect(withCatalogueFile(definition, () => text).components).toEqual({
    labels: LABELS,
    catalogue: parse(text),
  });
  expect(() =>
    withCatalogueFile(definition, () => text.replace('label', 'lable')),
  ).toThrow('components.file: mine.yaml: line 4');
});
