import { widget, widgetProfile } from '../../../__testUtils__/widgets';
import { draftChange } from '../../flows/change/draftChange';
import { draftRequest } from '../../flows/create/draftRequest';
import { summarize } from '../../status/summarize';
import { describeManifest } from '../describeManifest';
import { validateManifest } from '../validateManifest';
import { decommissionNotes } from './decommissionNotes';
import { serverFindings } from '../serverFindings';
import { withCode } from './withCode';

const SECRET = 'correct-horse';
const owner = 'group:default/payments';

const declared = widgetProfile({
  fields: {
    'spec.size': {
      maximum: 9,
      immutable: 'It has an address.',
      immutableWhen: 'has(oldSelf.status.address)',
    },
    'spec.network.id': { immutable: 'It keeps its network.' },
    'spec.role': {
      when: "self.spec.cloud == 'aws'",
      defaultExpression: "self.metadata.name + '-admin'",
    },
    'spec.account': { privileged: 'choose the account' },
    'spec.env[*].value': { secret: 'Use a Secret.' },
  },
  rules: [
    { rule: '!has(self.spec.size) || self.spec.size != 7', message: 'Not 7.' },
  ],
  decommissionNotes: [
    { text: 'Always.' },
    { text: 'Own network.', when: "self.spec.network.id != ''" },
  ],
});
// As the browser gets it.
const profile = withCode(JSON.parse(JSON.stringify(declared)));

const target = (privileged = false) => ({
  id: 'fleet',
  title: 'Fleet',
  pathTemplate: 'clusters/{namespace}/{name}.yaml',
  grants: [{ owner, namespaces: ['team-payments'], secrets: [], privileged }],
  privilegedLabels: [],
  reservedSecrets: [],
});
const draft = (spec, more = {}) =>
  draftRequest(
    { name: 'one', owner, spec },
    { profile, target: target(), ...more },
  );
const brief = findings =>
  findings.map(({ severity, code, path }) => `${severity} ${code} ${path}`);
const check = (spec, previous) =>
  brief(validateManifest(widget(spec), profile, { previous }));

it.each([
  [{}, { network: { id: 'a' } }],
  [{ network: { id: 'a' } }, { network: { id: 'b' } }],
  [{ network: { id: 'a' } }, {}],
])('refuses an immutable field going from %j to %j', (before, after) => {
  expect(check(after, widget(before))).toEqual([
    'error immutable spec.network.id',
  ]);
  expect(check(after, widget(after))).toEqual([]);
  expect(check(after, 'none')).toEqual([]);
});

it('locks a field only once the live status says so', () => {
  const live = widget({ size: 1 }, { status: { address: 'a' } });
  expect(check({ size: 2 }, live)).toEqual(['error immutable spec.size']);
  expect(check({ size: 2 }, widget({ size: 1 }))).toEqual([]);
});

it('refuses a broken rule, unless it was broken before', () => {
  expect(check({ size: 7 }, 'unknown')).toEqual(['error rule ']);
  expect(check({ size: 7 }, widget({ size: 7 }))).toEqual(['warning rule ']);
});

it('writes a default out only where its field applies', () => {
  expect(draft({ cloud: 'aws' }).manifest.spec?.role).toBe('one-admin');
  expect(draft({ cloud: 'aws', role: 'r' }).manifest.spec?.role).toBe('r');
  expect(draft({ cloud: 'gcp' }).manifest.spec).toEqual({ cloud: 'gcp' });
  expect(brief(draft({ cloud: 'gcp', role: 'r' }).findings)).toEqual([
    'warning no-effect spec.role',
  ]);
});

it('refuses a secret, and repeats it in no finding and no description', () => {
  const spec = { env: [{ name: 'a' }, { name: 'b', value: SECRET }] };
  const { findings, description } = draft(spec);
  expect(brief(findings)).toEqual([
    'error plain-text-secret spec.env[1].value',
  ]);
  const change = draftChange(
    {
      ref: draft({}).ref,
      manifest: draft({}).manifest,
      live: 'absent',
      owners: [owner],
    },
    { spec },
    { profile, target: target() },
  );
  expect(brief(change.findings)).toEqual(brief(findings));
  const rejection = serverFindings(widget(spec), declared, undefined);
  expect(rejection).toHaveLength(1);
  const shown = describeManifest(widget(spec), profile, {});
  expect(
    JSON.stringify([findings, description, change.findings, rejection, shown]),
  ).not.toContain(SECRET);
});

it('keeps privileged fields and a claim’s composition for privileged teams', () => {
  const spec = { account: 'other', compositionRef: { name: 'mine' } };
  expect(brief(draft(spec).findings).sort()).toEqual([
    'error not-allowed spec.account',
    'error not-allowed spec.compositionRef',
  ]);
  expect(draft(spec, { target: target(true) }).findings).toEqual([]);
  expect(draft({ account: 'shared' }).findings).toEqual([]);
});

const composite = { schema: { xrd: 'x', kind: 'XWidget' } };

it.each([
  [{ groups: ['platform'] }, true, false],
  [{ groups: ['payments'] }, false, true],
  [{ targets: ['other'] }, true, false],
  [composite, false, false],
  [composite, true, true],
  [{ ...composite, groups: ['payments'] }, false, true],
])('with %j and privileged: %s, lets the owner ask: %s', (more, can, may) => {
  const context = { profile: widgetProfile(more), target: target(can) };
  expect(draft({}, context).findings.map(({ code }) => code)).toEqual(
    may ? [] : ['not-allowed'],
  );
});

it('gives two kinds of one name files of their own', () => {
  expect(draft({}).file.path).toBe('clusters/team-payments/one.widget.yaml');
  const byProfile = { ...target(), pathTemplate: '{profile}/{name}.yaml' };
  expect(draft({}, { target: byProfile }).file.path).toBe('widget/one.yaml');
});

it('does not put the profile’s own limits into the API server’s mouth', () => {
  expect(brief(draft({ size: 10 }).findings)).toEqual([
    'error invalid-value spec.size',
  ]);
  expect(serverFindings(widget({ size: 10 }), declared, undefined)).toEqual([]);
});

it('validates a file of another served version by that version’s schema', () => {
  const old = spec => widget(spec, { apiVersion: 'example.org/v1beta1' });
  const live = widget({ size: 1 });
  expect(serverFindings(old({ oldSize: 1 }), declared, live)).toEqual([]);
  expect(brief(serverFindings(old({ size: 1 }), declared, live))).toEqual([
    'error unknown-field spec.size',
  ]);
});

it('gives the notes whose conditions hold', () => {
  expect(decommissionNotes(widget({}), profile)).toEqual(['Always.']);
  expect(decommissionNotes(widget({ network: { id: 'a' } }), profile)).toEqual([
    'Always.',
    'Own network.',
  ]);
});

it('puts a failure down to what the resource waits for', () => {
  const lastTransitionTime = '2020-01-01T00:00:00Z';
  const conditions = [
    { type: 'Ready', status: 'False', reason: 'SyncError', lastTransitionTime },
  ];
  const live = widget({}, { status: { conditions } });
  const summaryWith = waitsFor =>
    summarize(
      { proposed: false, merged: true, live, waitsFor },
      profile.status,
      Date.now(),
    );
  expect(summaryWith([])?.phase).toBe('Blocked');
  expect(summaryWith(['the Store a'])).toMatchObject({
    phase: 'Provisioning',
    explanation: 'It waits for the Store a.',
  });
});
