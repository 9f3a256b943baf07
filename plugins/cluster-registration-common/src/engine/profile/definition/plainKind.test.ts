import { BUILT_IN_KINDS } from '../../../kinds/builtInProfiles';
import { summarize } from '../../status/summarize';
import { decommissionNotes } from '../declared/decommissionNotes';
import { describeFields } from '../describeFields';
import { validateManifest } from '../validateManifest';
import { buildProfile } from './buildProfile';
import { draftDefinition } from './draftDefinition';
import { parseDefinition } from './parseDefinition';

const text = { type: 'string' };
const object = properties => ({ type: 'object', properties });
const list = items => ({ type: 'array', items });
const conditions = list(object({ type: text, status: text }));
const source = { crd: 'routes.example.org' };

function profileOf(
  more = {},
  status = { parents: list(object({ conditions })) },
) {
  const host = {
    ...text,
    pattern: '^[a-z]+$',
    description: 'A name, except:\n\n1. No IPs.',
  };
  const openAPIV3Schema = object({
    spec: object({ hosts: list(host), token: text }),
    status: object(status),
  });
  return buildProfile(
    parseDefinition({ id: 'route', schema: source, ...more }, BUILT_IN_KINDS),
    {
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata: { name: source.crd },
      spec: {
        group: 'example.org',
        scope: 'Namespaced',
        names: { kind: 'Route', plural: 'routes' },
        versions: [
          {
            name: 'v1',
            served: true,
            storage: true,
            schema: { openAPIV3Schema },
          },
        ],
      },
    },
    BUILT_IN_KINDS,
  );
}
const route = (spec, more = {}) => ({
  apiVersion: 'example.org/v1',
  kind: 'Route',
  metadata: { name: 'one', namespace: 'shop' },
  spec,
  ...more,
});
const summaryOf = (live, status, schema?) =>
  summarize({ live }, profileOf({ status }, schema).status, 0);

it.each([
  [['a', 'b'], 'a, b'],
  [[], undefined],
  [[{}], undefined],
])('shows the list %j as the fact %j', (hosts, value) => {
  const facts = [{ label: 'Hosts', path: 'spec.hosts' }];
  expect(summaryOf(route({ hosts }), { facts }).facts[0].value).toBe(value);
});

const gadget = { ready: { type: 'boolean' }, failureMessage: text };
const reported = (type, status) => ({ conditions: [{ type, status }] });

it.each([
  [{}, undefined, 'Exists'],
  [{ phase: text }, undefined, 'Provisioning'],
  [{ phase: text }, {}, 'Provisioning'],
  [{ phase: text }, { phase: 'Failed' }, 'Exists'],
  [{ conditions }, undefined, 'Provisioning'],
  [{ conditions }, { conditions: [] }, 'Provisioning'],
  [{ conditions }, reported('Accepted', 'Unknown'), 'Provisioning'],
  [{ conditions }, reported('Accepted', 'False'), 'Exists'],
  [{ conditions }, reported('Ready', 'True'), 'Up'],
  [gadget, undefined, 'Provisioning'],
  [gadget, { observedGeneration: 2 }, 'Provisioning'],
  [gadget, { failureMessage: 'No quota.' }, 'Retrying'],
  [gadget, { ready: true, failureMessage: 'No quota.' }, 'Retrying'],
  [gadget, { ready: true, observedGeneration: 1 }, 'Updating'],
  [gadget, { ready: true }, 'Up'],
])('with the status fields %j, calls %j %s', (schema, status, label) => {
  const metadata = {
    generation: 2,
    creationTimestamp: new Date(0).toISOString(),
  };
  const live = route({}, { status, metadata });
  const summary = summaryOf(live, { readyLabel: 'Up' }, schema);
  expect(summary.label).toBe(label);
  expect(summary.phase === 'Ready').toBe(label === 'Up');
});

it('tells a kind without a status from one whose status it cannot read', () => {
  const live = route({}, { status: { phase: 'Running' } });
  expect(summaryOf(route({}), {}, {}).unverified).toBe('no-status');
  expect(summaryOf(live, {}, { phase: text }).unverified).toBe(
    'unknown-status',
  );
  expect(draftDefinition(profileOf(), source)).toMatch(
    /# No such condition[^]*healthyWhen/,
  );
});

it('is healthy by the values that its profile names', () => {
  const phaseOf = (phase, healthyWhen = { 'status.phase': 'Running' }) =>
    summaryOf(
      route({}, { status: { phase } }),
      { healthyWhen },
      { phase: text },
    ).label;
  expect(phaseOf('Running')).toBe('Ready');
  expect(phaseOf('Pending')).toBe('Provisioning');
  expect(() => phaseOf('', { 'status.fase': 'Running' })).toThrow(/fase/);
  expect(() => phaseOf('', { 'status.phase': ['a'] })).toThrow(
    /needs one field/,
  );
});

it('diagnoses by a nested condition', () => {
  const at = 'status.parents[0].conditions[0]';
  const diagnosis = {
    id: 'refused',
    when: { [`${at}.type`]: 'Accepted', [`${at}.status`]: 'False' },
    phase: 'Blocked',
    certainty: 'certain',
    fixer: 'owner',
    summary: `It is not {${at}.type}.`,
    nextStep: 'Check it.',
  };
  const status = {
    parents: [{ conditions: [{ type: 'Accepted', status: 'False' }] }],
  };
  expect(
    summaryOf(route({}, { status }), { diagnoses: [diagnosis] }),
  ).toMatchObject({ phase: 'Blocked', explanation: 'It is not Accepted.' });
});

it('fills in a note, but not with a secret', () => {
  const profile = profileOf({
    fields: { 'spec.token': { secret: 'Use a Secret.' } },
    decommissionNotes: [{ text: '{spec.hosts} and {spec.token} stay.' }],
  });
  expect(
    decommissionNotes(route({ hosts: ['a'], token: 'x' }), profile),
  ).toEqual(['a and (not shown) stay.']);
});

it('says which field a setting is', () => {
  expect(describeFields(route({ hosts: ['a'] }), profileOf())).toMatchObject([
    { path: 'spec.hosts' },
  ]);
});

it('names the pattern that a value breaks', () => {
  expect(
    validateManifest(route({ hosts: ['1'] }), profileOf(), {
      previous: 'none',
    }),
  ).toMatchObject([{ hint: 'A name, except: It must match ^[a-z]+$' }]);
});
