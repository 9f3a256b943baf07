import { BUILT_IN_KINDS } from '../../../kinds/builtInProfiles';
import { widgetProfile } from '../../../__testUtils__/widgets';
import { buildProfile } from './buildProfile';
import { parseDefinition } from './parseDefinition';

const xrd = 'xwidgets.example.org';

it('makes a usable profile of no more than the schema', () => {
  expect(widgetProfile()).toMatchObject({
    noun: 'Widget',
    entity: { type: 'widget' },
    type: { kind: 'Widget', version: 'v1', namespaced: true },
    status: {
      healthy: ['Ready'],
      facts: expect.arrayContaining([
        { label: 'Cloud', path: 'spec.cloud' },
        { label: 'Address', path: 'status.address' },
      ]),
    },
  });
});

it('serves the composite or another version when asked', () => {
  const schema = { xrd, kind: 'XWidget', version: 'v1beta1' };
  expect(widgetProfile({ schema }).type).toMatchObject({
    kind: 'XWidget',
    version: 'v1beta1',
    namespaced: false,
  });
});

const rule = text => ({ rules: [{ rule: text, message: 'No.' }] });
const diagnosis = more => ({
  status: {
    diagnoses: [{ id: 'a', phase: 'Provisioning', summary: 'S', ...more }],
  },
});

it.each([
  [{ feilds: {} }, /^feilds: .*Did you mean "fields"/],
  [{ id: 'A b' }, /^id: /],
  [{ id: 'cluster' }, /id of a built-in profile/],
  [{ schema: {} }, /exactly one of file, xrd and crd/],
  [{ schema: { xrd, version: 'v2' } }, /^schema.version: .*"v2" is not served/],
  [{ schema: { xrd, kind: 'Widgt' } }, /Did you mean "Widget"/],
  [{ code: 'nothing' }, /no built-in code "nothing"/],
  [{ groups: ['a b'] }, /"a b" is not a group/],
  [{ lead: ['spec.sise'] }, /^lead\[0\]: .*"spec.sise".*Did you mean "size"/],
  [{ fields: { 'spec.env.value': { secret: 'No.' } } }, /write \[\*\]/],
  [{ fields: { 'spec.size': { imutable: 'x' } } }, /Did you mean "immutable"/],
  [{ fields: { 'spec.size': { default: 'x' } } }, /default: .*whole number/],
  [{ fields: { 'spec.role': { pattern: '(' } } }, /pattern: .*not compile/],
  [{ fields: { 'spec.role': { when: 'cloud == "aws"' } } }, /"cloud" is not/],
  [{ fields: { 'spec.role': { when: 'has(oldSelf.spec)' } } }, /"oldSelf"/],
  [{ fields: { 'spec.role': { overlay: { default: 'a' } } } }, /written out/],
  [rule('self.spec.size >'), /^rules\[0\].rule: This does not compile/],
  [rule('self.spec.size > oldSelf.spec.szie'), /no field "spec.szie"/],
  [rule('self.spec.cloud == aws'), /put text in quotes/],
  [{ presets: [{ id: 'a', title: 'A', spec: { sise: 1 } }] }, /"size"/],
  [{ status: { facts: [{ label: 'A', path: 'status.adress' }] } }, /"address"/],
  [diagnosis({ when: { 'conditions.Ready.status': false } }), /in quotes/],
  [diagnosis({ when: { 'status.address': { matches: '(' } } }), /Invalid/],
  [diagnosis({ when: { 'status.address': 'a' }, phase: 'Blocked' }), /fixer/],
])('names the mistake in %j', (definition, message) => {
  expect(() => widgetProfile(definition)).toThrow(message);
});

it.each([
  "self.spec.role.startsWith('self.nothing')",
  'self.spec.env.all(each, each.name.size() > 1.5e0)',
  'type(self.spec.size) == int && size(self.metadata.labels.team) > 0',
  "self.spec.env[0].name in ['a']",
])('accepts the rule %s', text => {
  expect(widgetProfile(rule(text)).rules).toHaveLength(1);
});

it('keeps an item only for the release that has its field', () => {
  const facts = [
    { label: 'New', path: 'status.zone', ifSchemaHas: 'status.zone' },
    { label: 'Old', path: 'status.address', unlessSchemaHas: 'status.zone' },
  ];
  expect(widgetProfile({ status: { facts } }).status.facts).toEqual([
    { label: 'Old', path: 'status.address' },
  ]);
});

it('adds presets to a built-in profile, and names a misspelt toggle', () => {
  const withToggles = cicd =>
    buildProfile(
      parseDefinition(
        {
          id: 'cluster-registration',
          presets: [{ id: 'ci', title: 'CI', spec: { platform: { cicd } } }],
        },
        BUILT_IN_KINDS,
      ),
      undefined,
      BUILT_IN_KINDS,
    );
  expect(withToggles({ tekton: true }).presets).toMatchObject([
    { id: 'ci' },
    { id: 'ephemeral' },
  ]);
  expect(() => withToggles({ tekon: true })).toThrow(
    /presets\[0\].*tekon.*Did you mean "tekton"/,
  );
});
