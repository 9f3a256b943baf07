import {
  BUILT_IN_PROFILES,
  apiVersionOf,
  applyMergePatch,
  formatErrors,
  registrationProfile,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import fc from 'fast-check';
import { useKubernetes } from './__testUtils__/useKubernetes';

const kubernetes = useKubernetes();

const TEXTS = [
  ...[
    'a',
    'edge-1',
    'kind',
    'default',
    'a.b',
    '10.31.103',
    '10.31.104',
    '172.18.0.1',
    '172.18.0.9',
    '0770',
  ],
  ...[
    'https://vault.example.org',
    '*.shop.example.org',
    'v1.33.4+rke2r1',
    'pki/sign/web',
  ],
  ...[
    '',
    'A_b',
    'a b',
    'a\n',
    'é',
    '-a',
    '10.31.256',
    'a'.repeat(64),
    '😀'.repeat(40),
  ],
];
const KEYS = [
  'env',
  'example.org/tier',
  'bad key!',
  'a/b/c',
  'cicd-platform',
  'auto-project',
  'clusterbook.stuttgart-things.com/ip',
  '',
];

/** Mostly values that fit a schema node, and now and then one that does not. */
function valuesFor(schema) {
  const junk = fc.constantFrom(
    null,
    0,
    1.5,
    -1,
    70_000,
    true,
    'false',
    [],
    {},
    { unknown: 1 },
    ...TEXTS,
  );
  return fc.oneof(
    { weight: 40, arbitrary: fitting(schema) },
    { weight: 1, arbitrary: junk },
  );
}

function fitting(schema) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (schema.properties) {
    const { crossplane: _injected, ...properties } = schema.properties;
    const fields = Object.fromEntries(
      Object.entries(properties).map(([key, child]) => [key, valuesFor(child)]),
    );
    return fc
      .shuffledSubarray(Object.keys(fields), {
        maxLength: Math.min(3, Object.keys(fields).length),
      })
      .chain(keys =>
        fc.record(
          Object.fromEntries(
            [...keys, ...(schema.required ?? [])].map(key => [
              key,
              fields[key],
            ]),
          ),
        ),
      );
  }
  if (schema.additionalProperties) {
    return fc.dictionary(
      fc.constantFrom('env', 'role', ...KEYS),
      valuesFor(schema.additionalProperties),
      { maxKeys: 2 },
    );
  }
  if (schema.items) return fc.array(valuesFor(schema.items), { maxLength: 3 });
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type === 'integer')
    return fc.integer({ min: schema.minimum ?? 0, max: schema.maximum ?? 9 });
  const matching = TEXTS.filter(text =>
    new RegExp(schema.pattern ?? '', 'u').test(text),
  );
  return fc.constantFrom(...(matching.length ? matching : TEXTS));
}

function manifestOf({ type }, name, spec, metadata = {}) {
  return {
    apiVersion: apiVersionOf(type),
    kind: type.kind,
    metadata: { name, namespace: 'default', ...metadata },
    spec,
  };
}

/** Collects the cases on which we and the API server disagree. */
function referee(profile) {
  const tally = { accepted: 0, refused: 0, disagreements: [] };
  async function judge(manifest, previous) {
    const server = await kubernetes.client
      .apply(manifest, { dryRun: true })
      .then(
        () => '',
        error => error.message,
      );
    // What components need of each other is ours alone to check.
    const findings = validateManifest(
      manifest,
      { ...profile, check: undefined },
      { previous },
    );
    const ours = formatErrors(findings);
    tally[server ? 'refused' : 'accepted']++;
    if (
      Boolean(server) !== Boolean(ours) ||
      findings.some(({ code }) => code === 'not-checked')
    ) {
      tally.disagreements.push({
        manifest: JSON.stringify(manifest),
        server,
        ours,
      });
    }
  }
  return { tally, judge };
}

it.each(BUILT_IN_PROFILES.map(profile => [profile.id, profile]))(
  'gives the API server’s verdict on random new manifests of %s',
  async (_, profile) => {
    const { tally, judge } = referee(profile);
    const map = fc.dictionary(
      fc.constantFrom(...KEYS, 'Example.org/A'),
      fc.constantFrom(...TEXTS, 1),
      { maxKeys: 1 },
    );
    const metadata = fc.oneof(
      { weight: 5, arbitrary: fc.constant({}) },
      fc.record({ labels: map }),
      fc.record({ annotations: map }),
    );
    const name = fc.oneof(
      { weight: 12, arbitrary: fc.constant('edge') },
      fc.constantFrom('Edge', 'a.b', '-a', 'a'.repeat(64), '1a'),
    );
    for (const parts of fc.sample(
      fc.tuple(name, fitting(profile.schema.properties.spec), metadata),
      { seed: 7, numRuns: 400 },
    )) {
      await judge(manifestOf(profile, ...parts), 'none');
    }
    expect(tally.disagreements).toEqual([]);
    expect(Math.min(tally.accepted, tally.refused)).toBeGreaterThan(30);
  },
  120_000,
);

it('gives its verdict on random changes to a registration, pinned or not', async () => {
  const { tally, judge } = referee(registrationProfile);
  const specs = fitting(registrationProfile.schema.properties.spec);
  const statuses = fc.constantFrom(
    { registered: false },
    { registered: true },
    { pinned: { networkKey: '10.31.103', argocdNamespace: 'a' } },
  );
  const cases = fc.sample(
    fc.tuple(specs, statuses, fc.array(specs, { minLength: 4, maxLength: 4 })),
    { seed: 8, numRuns: 100 },
  );
  for (const [index, [spec, status, patches]] of cases.entries()) {
    const manifest = manifestOf(registrationProfile, `edge-${index}`, spec);
    if (
      await kubernetes.client.apply(manifest).then(
        () => true,
        () => false,
      )
    ) {
      const previous = await kubernetes.client.patchStatus(manifest, status);
      for (const patch of patches) {
        await judge(applyMergePatch(manifest, { spec: patch }), previous);
      }
    }
  }
  expect(tally.disagreements).toEqual([]);
  expect(Math.min(tally.accepted, tally.refused)).toBeGreaterThan(30);
}, 120_000);
