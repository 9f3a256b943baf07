import { crossplaneFields } from './crossplaneFields';
import { servedKinds } from './servedKinds';

const openAPIV3Schema = {
  properties: { spec: { properties: { size: { type: 'integer' } } } },
};
const version = (name, more = {}) => ({
  name,
  served: true,
  schema: { openAPIV3Schema },
  ...more,
});
const spec = {
  group: 'example.org',
  names: { kind: 'XDisk', plural: 'xdisks' },
  versions: [version('v1', { referenceable: true })],
};
const xrd = (apiVersion, more = {}) => ({
  apiVersion: `apiextensions.crossplane.io/${apiVersion}`,
  kind: 'CompositeResourceDefinition',
  metadata: { name: 'xdisks.example.org' },
  spec: { ...spec, ...more },
});
const crd = (...versions) => ({
  ...xrd('', { scope: 'Namespaced', versions }),
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
});
const fieldsOf = ({ schema }) => schema.properties.spec.properties;

it('serves the claim of a v1 XRD first, each kind with its own injected fields', () => {
  const [claim, composite] = servedKinds(
    xrd('v1', { claimNames: { kind: 'Disk', plural: 'disks' } }),
  );
  expect(claim).toMatchObject({
    type: { kind: 'Disk', namespaced: true },
  });
  expect(composite).toMatchObject({
    type: { kind: 'XDisk', namespaced: false },
  });
  expect(fieldsOf(claim).writeConnectionSecretToRef.required).toEqual(['name']);
  expect(fieldsOf(composite).writeConnectionSecretToRef.required).toEqual([
    'name',
    'namespace',
  ]);
  expect(fieldsOf(claim).compositeDeletePolicy.default).toBe('Background');
  expect(fieldsOf(composite).compositeDeletePolicy).toBeUndefined();
  expect(
    Object.keys(fieldsOf(claim)).filter(
      key => !crossplaneFields(claim.schema).includes(key),
    ),
  ).toEqual(['size', 'writeConnectionSecretToRef']);
});

it.each([
  [undefined, true],
  ['Cluster', false],
])(
  'keeps the machinery of a v2 XRD of scope %s under spec.crossplane',
  (scope, namespaced) => {
    const [kind, ...others] = servedKinds(xrd('v2', { scope }));
    expect(others).toEqual([]);
    expect(kind.type.namespaced).toBe(namespaced);
    expect(Object.keys(fieldsOf(kind))).toEqual(['size', 'crossplane']);
    expect(kind.columns.map(({ name }) => name)).toContain('READY');
  },
);

it.each([
  [
    [version('v1'), version('v1beta1', { storage: true })],
    ['v1beta1', 'v1'],
  ],
  [
    [
      version('v1', { storage: true, deprecated: true }),
      version('v2alpha1'),
      version('v1beta2'),
    ],
    ['v1beta2', 'v2alpha1', 'v1'],
  ],
  [[version('v1', { storage: true, served: false }), version('v2')], ['v2']],
])(
  'prefers the stored version, unless it is deprecated or not served (%#)',
  (versions, order) => {
    expect(
      servedKinds(crd(...versions)).map(each => each.type.version),
    ).toEqual(order);
  },
);

it.each([
  [{ kind: 'Composition' }, 'the kind is "Composition"'],
  [
    { ...crd(), apiVersion: 'apiextensions.k8s.io/v1beta1' },
    'Use apiextensions.k8s.io/v1',
  ],
  [xrd('v2', { names: { kind: 'X' } }), 'has no spec.names.plural'],
  [crd(version('v1', { served: false })), 'serves no version'],
  [crd(version('v1'), null), 'spec.versions[1]'],
  [
    crd(
      version('v1', {
        schema: { openAPIV3Schema: { properties: { spec: null } } },
      }),
    ),
    'properties.spec is not a schema',
  ],
  [
    crd(
      version('v1', {
        schema: { openAPIV3Schema: { items: { required: true } } },
      }),
    ),
    'items.required is not a list',
  ],
  [
    crd(
      version('v1', {
        schema: { openAPIV3Schema: { not: { pattern: '(?=a)' } } },
      }),
    ),
    'not.pattern is not an RE2',
  ],
])('says what is wrong with a definition (%#)', (document, message) => {
  expect(() => servedKinds(document)).toThrow(message);
});
