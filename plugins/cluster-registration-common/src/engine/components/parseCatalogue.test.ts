import times from 'lodash/times';
import { CATALOGUE_LIMITS } from './catalogueFileSchema';
import { catalogueOfValue, parseCatalogue } from './parseCatalogue';

// Seven lines, so that what a case adds starts on line 8.
const START = `groups:
  base:
    label: base
    components:
      dns: { label: base/dns }
      mesh:
        label: base/mesh
`;
const RULES = { needs: ['address'], ownLabels: ['mine'] };

function refusals(text) {
  try {
    parseCatalogue(text, RULES);
    return [];
  } catch ({ findings }) {
    return findings.map(({ line, message, hint = '' }) =>
      `${line}: ${message} ${hint}`.trim(),
    );
  }
}

it('needs no more than a label, and makes exclusion mutual', () => {
  const { components } = parseCatalogue(`${START}        excludes: [base.dns]`);
  expect(components[0]).toMatchObject({
    id: 'base.dns',
    title: 'Dns',
    optIn: true,
    umbrella: { label: 'base' },
    values: { on: 'true', off: 'false' },
    excludes: ['base.mesh'],
    whenSwitchedOff: 'unknown',
  });
});

it('reads a file from Windows as any other', () => {
  expect(parseCatalogue(`\ufeff${START.replaceAll('\n', '\r\n')}`)).toEqual(
    parseCatalogue(START),
  );
});

const mesh = line => `        ${line}`;
const setting = entry => `settings:\n  a: { annotation: a, ${entry} }`;

it.each([
  [mesh('requiers: []'), '8: There is no such key. Did you mean "requires"?'],
  [mesh('mode: optout'), '8: "optout" is not allowed. Did you mean "opt-out"?'],
  [mesh('requires: [base.dn]'), '8: There is no component "base.dn". Did you'],
  [mesh('requires: [base.mesh]'), '8: base.mesh ends up requiring itself.'],
  [mesh('excludes: [base.mesh]'), '8: base.mesh could never be on'],
  [mesh('needs: [adress]'), '8: The kind does not know the need "adress".'],
  [mesh('needs: [{ label: a b }]'), '8: This is not a valid key.'],
  [mesh('gates: [base/dns]'), '8: "base/dns" is already used by groups.base'],
  [mesh('values: { enabled: a, disabled: a }'), '8: The two values must'],
  [
    mesh('values: { enabled: true, disabled: x }'),
    '8: Must be text, not true. Put it in quotes',
  ],
  [mesh('label: again'), '8: '],
  ['      other: { label: base }', '8: "base" is already used by'],
  ['      other: { label: mine }', '8: The kind writes "mine" itself.'],
  ['      other: { label: a/b/c }', '8: This is not a valid key.'],
  ['      other: { title: Other }', '8: This key is required.'],
  ['      cert-manager: { label: a }', '8: An id becomes a field’s name.'],
  ['      namespace: { label: a }', '8: This word is reserved'],
  ['      constructor: { label: a }', '8: This word is reserved'],
  ['      __proto__: { label: a }', '8: An id becomes a field’s name.'],
  [setting('pattern: "(?=a)"'), '9: Kubernetes cannot use it'],
  [setting('type: integer, enum: [a]'), '9: This is for the type string.'],
  [setting('enum: [a], default: b'), '9: '],
  [setting('required: { setting: b, is: c }'), '9: There is no other setting'],
  [setting('required: [base.dns]'), '9: "base.dns" is not under readBy.'],
  [`${setting('')}\n  b: { annotation: a }`, '10: "a" is already used by'],
  [`${setting('')}\n  a.b: { annotation: b }`, '9: Other settings have this'],
  ['---\ngroups: {}', '9: A catalogue is one YAML document'],
])('refuses %j, with its line', (addition, start) => {
  const found = refusals(START + addition);
  expect(found.map(each => each.slice(0, start.length))).toContain(start);
  expect(new Set(found.map(each => each.split(':')[0])).size).toBe(1);
});

it('refuses a cycle at each of its members', () => {
  const text = START.replace('base/dns', 'base/dns, requires: [base.mesh]');
  expect(refusals(text + mesh('requires: [base.dns]'))).toEqual([
    '5: base.dns ends up requiring itself.',
    '8: base.mesh ends up requiring itself.',
  ]);
});

it('takes as many components as it says, and no more', () => {
  const withCount = count => () =>
    catalogueOfValue({
      groups: {
        all: {
          components: Object.fromEntries(
            times(count, at => [`c${at}`, { label: `c${at}` }]),
          ),
        },
      },
    });
  expect(withCount(CATALOGUE_LIMITS.components)).not.toThrow();
  expect(withCount(CATALOGUE_LIMITS.components + 1)).toThrow('can have 300');
});
