import {
  errorsOf,
  profile,
  related,
  target,
} from '../../../__testUtils__/requests';
import { Kustomizations } from '../../kustomize/Kustomizations';
import { applyMergePatch } from '../../manifest/json';
import { writeYaml } from '../../manifest/writeYaml';
import { asApplied } from '../../transformed/asApplied';
import { checkNewFile } from '../../transformed/checkNewFile';
import { draftFileChange } from './draftFileChange';
import { resolveWith } from '../../transformed/resolveWith';

const OFF = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };
const registration = (more = {}) =>
  applyMergePatch(
    {
      apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
      kind: 'ClusterRegistration',
      metadata: {
        name: 'edge',
        namespace: 'team-payments',
        annotations: { 'backstage.io/owner': 'group:default/payments' },
      },
      spec: { network: { key: '10.31.103' } },
    },
    more,
  );
const keyed = key => ({ spec: { network: { key } } });
const noted = note => ({ metadata: { annotations: { note } } });
const ENV = { spec: { labels: { env: 'prod' } } };
const CHART = { 'Chart.yaml': '' };
const PATH = 'templates/edge.yaml';
const toolsOf = files => new Kustomizations(new Map(Object.entries(files)));
const kustomized = settings => ({
  'kustomization.yaml': writeYaml({ resources: [PATH], ...settings }),
});

function change(
  written,
  patch,
  { running = {}, files = {}, as = profile } = {},
) {
  const tools = toolsOf(files);
  const source = registration(written);
  const live = running && registration(running);
  const applied = asApplied(
    source,
    tools.build(PATH, source),
    tools.isInChart(PATH),
  );
  const file = { path: PATH, ...(live ? resolveWith(applied, live) : applied) };
  const subject = {
    ref: { target: 'fleet', profile: profile.id, ...source.metadata },
    manifest: file.manifest,
    live: live ?? 'absent',
    owners: ['group:default/payments'],
  };
  return draftFileChange(
    subject,
    patch,
    { profile: as, target, related },
    file,
    tools,
  );
}

const refusal = (path, words) => ({
  findings: expect.arrayContaining([
    expect.objectContaining({
      severity: 'error',
      path,
      message: expect.stringContaining(words),
    }),
  ]),
});

describe.each([
  ['${SITE_SUBNET}', 'Flux', {}],
  ['10.31.${SITE:=103}', 'Flux', {}],
  ['<path:sites/north#subnet>', 'Vault', {}],
  ['{{ .Values.subnet }}', 'Helm', CHART],
])('a file that holds %s', (key, tool, files) => {
  it('lets its other fields change', () => {
    const draft = change(keyed(key), ENV, { files });
    expect(errorsOf(draft)).toEqual([]);
    expect(draft.patch).toEqual(ENV);
  });

  it('keeps the placeholder', () => {
    for (const patch of [keyed('10.31.104'), { spec: { network: null } }]) {
      expect(change(keyed(key), patch, { files })).toMatchObject(
        refusal('spec.network.key', tool),
      );
    }
  });

  it('takes no change while the value is not known', () => {
    expect(change(keyed(key), ENV, { files, running: null })).toMatchObject(
      refusal('spec.network.key', 'not known'),
    );
  });
});

it('checks privileges on the value that a variable has', () => {
  const ref = (namespace, name) => ({
    spec: { kubeconfigSecretRef: { namespace, name } },
  });
  const rename = namespace =>
    change(
      ref('${NAMESPACE}', 'ours'),
      { spec: { kubeconfigSecretRef: { name: 'theirs' } } },
      { running: ref(namespace, 'ours') },
    ).findings.map(({ code }) => code);
  expect(rename('team-billing')).toContain('not-allowed');
  expect(rename('team-payments')).not.toContain('not-allowed');
});

it('does not take a secret that a tool fills in for one in Git', () => {
  const as = { ...profile, fields: { 'spec.labels.token': { secret: 'No.' } } };
  const token = value => ({ spec: { labels: { token: value } } });
  const draft = change(token('<path:a#b>'), ENV, {
    running: token('hush'),
    as,
  });
  expect(errorsOf(draft)).toEqual([]);
  expect(JSON.stringify(draft)).not.toContain('hush');
});

it('refuses any change of a file that SOPS has encrypted', () => {
  expect(change({ sops: { mac: 'ENC[AES256_GCM,a]' } }, ENV)).toMatchObject(
    refusal('', 'SOPS'),
  );
});

describe('a person’s text', () => {
  it.each(['${TOKEN}', 'costs $$5'])('%s switches substitution off', text => {
    const draft = change({}, noted(text));
    expect(errorsOf(draft)).toEqual([]);
    expect(draft.patch).toEqual({
      metadata: { annotations: { note: text, ...OFF } },
    });
  });

  it.each([
    ['the file needs substitution', keyed('${A}'), noted('${TOKEN}'), {}],
    ['Vault would fill it in', {}, noted('<path:a#b>'), {}],
    ['Helm would run it', {}, noted('{{ lookup }}'), CHART],
    [
      'a change switches substitution on',
      { metadata: { annotations: { note: '${TOKEN}', ...OFF } } },
      { metadata: { annotations: { [Object.keys(OFF)[0]]: null } } },
      {},
    ],
    [
      'a change names a Vault path',
      noted('<token>'),
      { metadata: { annotations: { 'avp.kubernetes.io/path': 'a' } } },
      {},
    ],
  ])('is refused where %s', (_, written, patch, files) => {
    expect(change(written, patch, { files })).toMatchObject(
      refusal('metadata.annotations.note', 'would not stay'),
    );
  });

  it.each(['config.kubernetes.io/local-config', 'argocd.argoproj.io/hook'])(
    'cannot be the annotation %s, though that can be removed',
    key => {
      const marked = value => ({ metadata: { annotations: { [key]: value } } });
      expect(errorsOf(change({}, marked('true')))).toEqual([
        `unsafe-text at metadata.annotations["${key}"]`,
      ]);
      expect(errorsOf(change(marked('true'), marked(null)))).toEqual([]);
    },
  );

  it('cannot switch off the substitution that the file needs', () => {
    expect(
      change(keyed('${A}'), { metadata: { annotations: OFF } }),
    ).toMatchObject(refusal('spec.network.key', 'switch that off'));
  });

  it('stays changeable where it reached the cluster as it was written', () => {
    const draft = change(noted('${A}'), noted('b'), { running: noted('${A}') });
    expect(errorsOf(draft)).toEqual([]);
  });

  it('is refused in a new file that a chart would render', () => {
    const findings = checkNewFile(
      PATH,
      registration(noted('{{ lookup }}')),
      toolsOf(CHART),
      undefined,
    );
    expect({ findings }).toMatchObject(
      refusal('metadata.annotations.note', 'Helm'),
    );
  });
});

it('names the file of a transformer that would override a change', () => {
  const files = {
    ...kustomized({ transformers: ['site.yaml'] }),
    'site.yaml': writeYaml({
      apiVersion: 'builtin',
      kind: 'LabelTransformer',
      labels: { env: 'dev' },
      fieldSpecs: [{ path: 'spec/labels', create: true }],
    }),
  };
  expect(change({}, ENV, { files })).toMatchObject(
    refusal('spec.labels.env', 'site.yaml'),
  );
});

it('says that it cannot see into a remote component', () => {
  const files = kustomized({ components: ['https://git.example.org/site'] });
  expect(change({}, ENV, { files }).findings).toContainEqual(
    expect.objectContaining({ severity: 'warning', code: 'not-checked' }),
  );
});
