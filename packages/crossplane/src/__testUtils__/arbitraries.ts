import { DEFAULT_CATALOGUE } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import fc from 'fast-check';
import { environmentConfig, registration } from './registration';

const some = fields =>
  fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const oneOf = fc.constantFrom;
const mapOf = (keys, values) =>
  fc.dictionary(keys, values, { maxKeys: 4, noNullPrototype: true });

// Words that YAML or KCL might take for something other than text.
const word = oneOf(
  'edge',
  'no',
  'on',
  'y',
  'null',
  'true',
  '1e3',
  'e3',
  '010',
  '0x1f',
  '2026-01-02',
);
const key = fc.oneof(
  word,
  oneOf('env', 'a.b', 'example.org/tier', 'name', 'type'),
);
const labelValue = fc.oneof(
  word,
  oneOf('', '10.30', '1_000', 'None', 'Undefined'),
);
const text = fc.oneof(
  labelValue,
  oneOf(
    '~',
    '12:30',
    'a: b #c',
    '*.example.org',
    '${_name}',
    '{}',
    '{{ .x }}',
    'a\nkind: Secret\n',
    ' é😀 ',
    '"\\',
  ),
  fc.string(),
);
const pool = oneOf('10.31.103', '10.31.104', '192.168.0');

const settings = some({
  vault: some({
    server: oneOf('https://vault.example.org', 'http://vault:8200'),
    pkiPath: word,
    authMethod: oneOf('token', 'kubernetes'),
    tokenSecret: word,
    authMount: word,
    authRole: word,
    authServiceAccount: word,
  }),
  nfs: some({
    server: word,
    share: oneOf('/a', '/b/c'),
    version: oneOf('3', '4.0', '4.1'),
    storageClassName: word,
    subdir: oneOf('a', '${pvc.metadata.name}'),
    mountPermissions: oneOf('0', '0770'),
  }),
  secondaryFqdn: oneOf('*.example.org', 'example.org'),
  wildcardIssuer: word,
});

const platform = some(
  Object.fromEntries(
    DEFAULT_CATALOGUE.groups.map(({ id }) => [
      id,
      some(
        Object.fromEntries(
          DEFAULT_CATALOGUE.components
            .filter(c => c.group === id)
            .map(c => [c.key, fc.boolean()]),
        ),
      ),
    ]),
  ),
);

const common = {
  clusterType: oneOf('default', 'kind', 'talos'),
  environmentConfig: oneOf('default', 'lab'),
  providerConfigRef: word,
  argocdNamespace: word,
  network: some({
    key: pool,
    providerConfig: word,
    skipReservation: oneOf(false, false, true),
    createDNS: fc.boolean(),
    releaseOnDelete: fc.boolean(),
    lbRange: oneOf({ count: 3 }, { start: '172.18.0.10', stop: '172.18.0.20' }),
  }),
  server: some({
    address: oneOf('Kubeconfig', 'IP', 'FQDN'),
    port: fc.integer({ min: 1, max: 65535 }),
    subdomain: word,
  }),
  autoProject: fc.boolean(),
  settings,
  labels: mapOf(key, labelValue),
  annotations: mapOf(key, text),
};

const secret = extra =>
  fc
    .tuple(word, some({ namespace: word, ...extra }))
    .map(([name, rest]) => ({ name, ...rest }));

const spec = fc.oneof(
  {
    weight: 3,
    arbitrary: some({
      ...common,
      platform,
      kubeconfigSecretRef: secret({ key: word }),
    }),
  },
  { weight: 1, arbitrary: some({ ...common, existingSecretRef: secret({}) }) },
);

/** Well-typed registrations. Some break a rule of the XRD. */
export const registrations = fc
  .tuple(spec, fc.oneof(word, oneOf('a'.repeat(20), 'a'.repeat(63))))
  .map(([value, name]) => registration(value, { name }));

const reservedKey = oneOf(
  'auto-project',
  'cicd-platform/tekton',
  'clusterbook.stuttgart-things.com/vault-server',
);

const data = some({
  providerConfigRef: word,
  argocdNamespace: word,
  network: some({ key: pool, providerConfig: word }),
  settings,
  labels: mapOf(fc.oneof(key, reservedKey), labelValue),
  annotations: mapOf(fc.oneof(key, reservedKey), text),
});

const faultyData = oneOf(
  { network: { key: 10.3 } },
  { labels: { tier: true } },
  { labels: { 'bad key': 'a' } },
  { labels: ['a'] },
  { settings: { nfs: { version: 3 } } },
  { network: 'none' },
  { network: null, labels: null },
);

export const environments = fc.uniqueArray(
  fc
    .tuple(
      fc.oneof(
        { weight: 12, arbitrary: data },
        { weight: 1, arbitrary: faultyData },
      ),
      oneOf('a', 'b', 'c'),
      oneOf('default', 'default', 'lab'),
    )
    .map(args => environmentConfig(...args)),
  { selector: config => config.metadata.name },
);
