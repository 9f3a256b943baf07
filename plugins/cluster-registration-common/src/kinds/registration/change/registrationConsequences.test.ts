import { DEFAULT_CATALOGUE } from '../catalogue/defaultCatalogue';
import { resolveRegistration } from '../settings/resolveRegistration';
import { registrationConsequences } from './registrationConsequences';

const environment = {
  labels: { env: 'dev' },
  annotations: { note: 'shared' },
  settings: { vault: { server: 'https://vault.example.org' } },
  network: { providerConfig: 'lab' },
};
const version = spec =>
  resolveRegistration(
    {
      metadata: { name: 'edge' },
      spec: {
        managementPolicies: ['Update'],
        platform: { network: { certManagerVaultPki: true } },
        ...spec,
      },
    },
    environment,
    DEFAULT_CATALOGUE,
  );
const consequences = (before, after) =>
  registrationConsequences(version(before), version(after));

it.each([
  [{ labels: { env: 'prod' } }, 'spec.labels.env', 'dev'],
  [{ labels: { env: 'dev' } }, 'spec.labels.env', 'dev'],
  [{ annotations: { note: 'own' } }, 'spec.annotations.note', 'shared'],
  [
    { settings: { vault: { server: 'https://own.example.org' } } },
    'spec.settings.vault.server',
    'https://vault.example.org',
  ],
  [
    { network: { providerConfig: 'own' } },
    'spec.network.providerConfig',
    'lab',
  ],
])('says what the environment puts in place of %j', (spec, path, value) => {
  expect(consequences(spec, {})).toMatchObject([
    {
      code: 'falls-back',
      path,
      message: expect.stringContaining(`applies: "${value}".`),
    },
  ]);
});

it('does not mention the environment where nothing falls back to it', () => {
  expect(
    consequences({ labels: { env: 'a' } }, { labels: { env: 'b' } }),
  ).toEqual([]);
  expect(consequences({ labels: { own: 'a' } }, {})).toMatchObject([
    { code: 'label-stays' },
  ]);
});

it('does not promise what waits for Update', () => {
  const frozen = { managementPolicies: ['Observe'] };
  const [off] = consequences(frozen, { ...frozen, platform: {} });
  expect(off.message).toContain('is switched off: once Update is added, ');
});

it.each([
  [{ network: { createDNS: false } }, 'dns-removed'],
  [{ autoProject: false }, 'project-dropped'],
  [{ server: { address: 'IP' } }, 'server-changed'],
  [{ kubeconfigSecretRef: { name: 'other' } }, 'kubeconfig-changed'],
])(
  'says what %j does to a registered cluster, and to no other',
  (spec, code) => {
    const [before, after] = [{}, spec].map(version);
    expect(registrationConsequences(before, after)).toEqual([]);
    before.manifest.status = { registered: true, fqdn: '*.edge.example.org' };
    expect(registrationConsequences(before, after)).toMatchObject([{ code }]);
  },
);
