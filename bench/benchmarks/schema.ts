import type { JsonObject } from '@backstage/types';
import {
  type Schema,
  registrationProfile,
  servedKinds,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Ratio } from '../Benchmark';
import { timeSideBySide } from '../timeSideBySide';

const ROUNDS = 15;
const KEYSTROKES = 200;

const numbered = (name: string, count: number, schema: Schema): Schema => ({
  type: 'object',
  properties: Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`${name}${index}`, schema]),
  ),
});

/** Shaped like a secret store's: a union of providers, each with nested settings and rules. */
function crdText(providers: number): string {
  const field: Schema = {
    type: 'string',
    description: 'What this field means, at the usual length. '.repeat(3),
    pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?$',
    maxLength: 253,
  };
  const group: Schema = {
    ...numbered('field', 10, field),
    'x-kubernetes-validations': [{ rule: 'has(self.field0)' }],
  };
  const spec = {
    ...numbered('provider', providers, numbered('group', 10, group)),
    maxProperties: 1,
  };
  const openAPIV3Schema = { type: 'object', properties: { spec } };
  return JSON.stringify({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    spec: {
      group: 'example.org',
      scope: 'Cluster',
      names: { kind: 'Store', plural: 'stores' },
      versions: [{ name: 'v1', served: true, schema: { openAPIV3Schema } }],
    },
  });
}

const STORE = {
  apiVersion: 'example.org/v1',
  kind: 'Store',
  metadata: { name: 'a' },
  spec: { provider0: { group0: { field0: 'a' }, group1: { field1: 'b' } } },
};

/** Returns what the form does on each keystroke. */
function open(crd: JsonObject): () => void {
  const [{ type, schema }] = servedKinds(crd);
  const profile = { ...registrationProfile, check: undefined, type, schema };
  return () => {
    // A check that gave up early would look fast.
    const findings = validateManifest(STORE, profile, { previous: 'none' });
    if (findings.map(({ path }) => path).join() !== 'spec.provider0.group1') {
      throw new Error(`Unexpected findings: ${JSON.stringify(findings)}`);
    }
  };
}

/** What a schema's size costs the engine behind the form. */
export default async function* largeSchema(): AsyncIterable<Ratio> {
  const [large, small] = [crdText(50), crdText(1)];
  const [inLarge, inSmall] = [large, small].map(text => open(JSON.parse(text)));
  const typing = (check: () => void) => (): void =>
    Array.from({ length: KEYSTROKES }).forEach(check);
  const times = await timeSideBySide(
    {
      parse: () => JSON.parse(large),
      first: () => open(JSON.parse(large))(),
      large: typing(inLarge),
      small: typing(inSmall),
    },
    ROUNDS,
  );
  const size = (text: string): string => `${Math.round(text.length / 1000)} kB`;
  yield* [
    {
      title: `Reading a CRD of ${size(large)} and giving a first result, against only parsing it`,
      unit: 'ms',
      numerator: { label: 'to the first result', value: times.first },
      denominator: { label: 'JSON.parse', value: times.parse },
      target: { atMost: 10 },
    },
    {
      title: `${KEYSTROKES} results with a large schema, against a small one`,
      unit: 'ms',
      numerator: { label: size(large), value: times.large },
      denominator: { label: size(small), value: times.small },
      target: { atMost: 2 },
    },
  ];
}
