import { checkWait } from './checkWait';
import { rolloutOf } from './rolloutOf';

const manifest = { spec: { on: true } };
const ready = { phase: 'Ready', label: 'Ready' };
const installing = {
  phase: 'Provisioning',
  label: 'Installing',
  registered: true,
};
const broken = {
  phase: 'Blocked',
  label: 'Blocked',
  registered: true,
  explanation: 'Kyverno failed.',
  diagnosis: {
    summary: 'Kyverno failed.',
    message: 'No.',
    components: ['kyverno'],
  },
};

const contextOf = (summary, { argoCdUnread, live = manifest, ...more }) => ({
  subject: { manifest, live },
  patch: manifest,
  schema: {},
  status: () => ({ summary, argoCdUnread }),
  componentsOf: () => ['kyverno'],
  ...more,
});

it.each([
  [ready, {}, 'ready'],
  [installing, {}, 'waiting'],
  [broken, {}, 'blocked'],
  [broken, { live: { spec: {} } }, 'waiting'],
  [installing, { waitFor: 'registered' }, 'ready'],
  [broken, { waitFor: 'registered' }, 'ready'],
  [{ ...broken, registered: undefined }, { waitFor: 'registered' }, 'blocked'],
  [ready, { argoCdUnread: 'forbidden' }, 'ready'],
  [ready, { argoCdUnread: 'forbidden', waitFor: 'healthy' }, 'blocked'],
  [installing, { argoCdUnread: 'unreachable', waitFor: 'healthy' }, 'waiting'],
])('%# takes %j with %j for %s', (summary, more, state) => {
  expect(rolloutOf(contextOf(summary, more)).state).toBe(state);
});

it('gives the component, and Argo CD’s reason', () => {
  expect(rolloutOf(contextOf(broken, {})).text).toBe(
    'Blocked. Kyverno failed. (No.)',
  );
});

it.each([
  [
    'warns of what is broken already',
    broken,
    { inWaves: true },
    ['blocked-already'],
  ],
  [
    'not if the change switches it off',
    broken,
    { inWaves: true, componentsOf: () => [] },
    [],
  ],
  [
    'not if waves do not wait for it',
    broken,
    { inWaves: true, waitFor: 'registered' },
    [],
  ],
  ['not without waves', broken, {}, []],
  [
    'refuses to wait for what is not checked',
    ready,
    { waitFor: 'healthy', argoCdUnread: 'not-installed' },
    ['components-unchecked'],
  ],
])('a plan: %s', (_, summary, more, codes) => {
  expect(
    checkWait({ manifest }, contextOf(summary, more)).map(({ code }) => code),
  ).toEqual(codes);
});
