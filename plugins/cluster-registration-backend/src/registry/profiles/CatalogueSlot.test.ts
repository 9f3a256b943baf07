import {
  BUILT_IN_KINDS,
  CATALOGUE_ANNOTATION,
  catalogueOfValue,
  embedCatalogue,
  isJsonObject,
  registrationProfile,
  registrationSchema,
  schemaWithComponents,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { CatalogueSlot } from './CatalogueSlot';

const { group, kind, plural, version } = registrationProfile.type;

function xrdWith(key) {
  const components = { [key]: { label: key } };
  const catalogue = catalogueOfValue({ groups: { ours: { components } } });
  const openAPIV3Schema = schemaWithComponents(registrationSchema, catalogue);
  const xrd = {
    apiVersion: 'apiextensions.crossplane.io/v2',
    kind: 'CompositeResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: { kind, plural },
      versions: [
        {
          name: version,
          served: true,
          referenceable: true,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
  return { document: embedCatalogue(xrd, catalogue) };
}

const slotFor = (targets, more = {}) =>
  new CatalogueSlot(
    { id: registrationProfile.id, ...more },
    targets,
    BUILT_IN_KINDS,
    registrationProfile,
    () => {},
  );
const idsOf = ({ argoCd }) => argoCd.components.map(({ id }) => id);

it('gives each target its own components, under the configured settings', () => {
  const slot = slotFor(['a', 'b', 'c'], { groups: ['ops'] });
  slot.take(xrdWith('mesh'), 'one', ['a']);
  slot.take(xrdWith('cache'), 'two', ['b']);
  slot.take(xrdWith('mesh'), 'three', ['c']);
  const { profile } = slot.outcome;
  expect(idsOf(profile)).toEqual(['ours.mesh']);
  expect(Object.keys(profile.byTarget)).toEqual(['b']);
  expect(idsOf(profile.byTarget.b)).toEqual(['ours.cache']);
  expect(profile.byTarget.b.groups).toEqual(['group:default/ops']);
});

it('takes a preset for a component that only the cluster knows', () => {
  const spec = { platform: { ours: { mesh: true } } };
  const slot = slotFor(['a'], {
    presets: [{ id: 'mesh', title: 'Mesh', spec }],
  });
  slot.take(xrdWith('mesh'), 'one', ['a']);
  expect(slot.outcome.profile.presets[0].spec).toEqual(spec);
});

it('says whenever the components may not be the cluster’s', () => {
  const slot = slotFor(['a']);
  const after = read => {
    slot.take(read, 'one', ['a']);
    return slot.outcome.profile;
  };
  const unread = after({ problem: '', reason: 'forbidden' });
  const manifest = {
    apiVersion: `${group}/${version}`,
    kind,
    metadata: { name: 'a' },
    spec: {},
  };
  expect(
    validateManifest(manifest, unread, { previous: 'none' }),
  ).toContainEqual(
    expect.objectContaining({
      severity: 'warning',
      message: expect.stringMatching(/the default ones, .* may not read/),
    }),
  );

  const good = after(xrdWith('mesh'));
  expect(good.componentsProblem).toBeUndefined();
  expect(after({ problem: '', reason: 'unreachable' })).toBe(good);
  expect(after(xrdWith('mesh'))).toBe(good);

  const broken = xrdWith('cache');
  broken.document.metadata.annotations[CATALOGUE_ANNOTATION] = '{"grups":{}}';
  expect(after(broken).componentsProblem).toMatch(
    /last read, .* cannot be used/,
  );
  expect(idsOf(slot.outcome.profile)).toEqual(['ours.mesh']);
});

it('keeps the order of the fields, which the API server sorts', () => {
  const sorted = JSON.stringify(xrdWith('mesh'), (_, value) =>
    isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).sort())
      : value,
  );
  const slot = slotFor(['a']);
  slot.take(JSON.parse(sorted), 'one', ['a']);
  const orderIn = ({ schema }) => {
    const { properties } = schema.properties.spec;
    return [properties, properties.network.properties].map(Object.keys);
  };
  expect(idsOf(slot.outcome.profile)).toEqual(['ours.mesh']);
  expect(orderIn(slot.outcome.profile)).toEqual(orderIn(registrationProfile));
});
