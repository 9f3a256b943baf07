import { DEFAULT_CATALOGUE } from '../catalogue/defaultCatalogue';
import { resolveRegistration } from '../settings/resolveRegistration';
import { checkRegistration } from './checkRegistration';

const POOL = { network: { key: '10.31.103' } };
const VAULT_PKI = {
  platform: {
    network: { certManagerInstall: true, certManagerVaultPki: true },
  },
};

const check = (spec, environment, name = 'edge') =>
  checkRegistration(
    resolveRegistration(
      { metadata: { name }, spec },
      environment,
      DEFAULT_CATALOGUE,
    ),
  ).map(({ severity, code, path }) => `${severity} ${code} ${path}`);

it.each([
  [{}],
  [{ clusterType: 'kind', platform: { cicd: { tekton: true } } }],
  [
    {
      labels: { env: 'dev' },
      platform: {
        cicd: { crossplane: true, tekton: true },
        network: { ciliumLb: true },
        storage: { openebs: true },
        security: { kyverno: true },
      },
    },
  ],
])('finds nothing in %j', spec => {
  expect(check(spec, POOL)).toEqual([]);
});

it.each([
  [
    'error component-requires spec.platform.network.ciliumGateway',
    { platform: { network: { ciliumGateway: true } } },
  ],
  [
    'error component-excludes spec.platform.storage.openebs',
    { platform: { cicd: { openebs: true }, storage: { openebs: true } } },
  ],
  [
    'error component-needs spec.platform.network.ciliumLb',
    {
      network: { skipReservation: true },
      platform: { network: { ciliumLb: true } },
    },
  ],
  [
    'error component-needs spec.platform.cicd.tekton',
    { network: { createDNS: false }, platform: { cicd: { tekton: true } } },
  ],
  [
    'error component-needs spec.platform.kind.ciliumInstall',
    { platform: { kind: { ciliumInstall: true } } },
  ],
  [
    'error component-needs spec.platform.kind.ciliumLb',
    {
      clusterType: 'kind',
      platform: { kind: { ciliumInstall: true, ciliumLb: true } },
    },
  ],
  [
    'error component-needs spec.labels.env',
    { platform: { cicd: { crossplane: true } } },
  ],
  [
    'warning project-missing spec.autoProject',
    { autoProject: false, platform: { cicd: { kro: true } } },
  ],
  [
    'warning no-effect spec.network.createDNS',
    { clusterType: 'kind', network: { createDNS: true } },
  ],
  [
    'warning unknown-component-label spec.labels["cicd-platform/tektn"]',
    { labels: { 'cicd-platform/tektn': 'true' } },
  ],
])('finds %s', (finding, spec) => {
  expect(check(spec, POOL)).toEqual([finding]);
});

it('allows External Secrets a name of 19 characters', () => {
  const spec = {
    platform: { security: { externalSecrets: true, kyverno: true } },
  };
  expect(check(spec, POOL, 'a'.repeat(19))).toEqual([]);
  expect(check(spec, POOL, 'a'.repeat(20))).toEqual([
    'error name-too-long metadata.name',
  ]);
});

it('asks for the Vault settings of the chosen login', () => {
  const environment = {
    ...POOL,
    settings: { vault: { server: 'https://vault', pkiPath: 'pki' } },
  };
  expect(check(VAULT_PKI, environment)).toEqual([
    'error setting-missing spec.settings.vault.tokenSecret',
  ]);
  expect(
    check(
      {
        ...VAULT_PKI,
        settings: { vault: { authMethod: 'kubernetes', authRole: 'a' } },
      },
      environment,
    ),
  ).toEqual(['error setting-missing spec.settings.vault.authMount']);
});

it('tells an environment that lacks a value from one that is not known', () => {
  const spec = {
    platform: {
      cicd: { crossplane: true },
      storage: { nfsCsiInstall: true, nfsCsiStorageclasses: true },
    },
  };
  const paths = [
    'spec.network.key',
    'spec.labels.env',
    'spec.settings.nfs.server',
    'spec.settings.nfs.share',
  ];
  expect(check(spec, undefined)).toEqual(
    paths.map(path => `info not-checked ${path}`),
  );
  expect(check(spec, {})).toEqual(
    paths.map(path => expect.stringMatching(`^error .* ${path}$`)),
  );
});

it('reports an environment that is empty or holds an unquoted number', () => {
  expect(check({ ...POOL, environmentConfig: 'prdo' }, {})).toEqual([
    'error environment-empty spec.environmentConfig',
  ]);
  const [finding] = checkRegistration(
    resolveRegistration(
      { metadata: { name: 'edge' }, spec: POOL },
      { settings: { nfs: { version: 3 } } },
      DEFAULT_CATALOGUE,
    ),
  );
  expect(finding).toMatchObject({
    code: 'environment-invalid',
    message: expect.stringContaining('settings.nfs.version'),
  });
});
