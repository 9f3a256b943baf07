import { joinStatus } from './joinStatus';

const NOW = Date.parse('2026-01-01T12:00:00Z');
const HOUR_AGO = NOW - 3_600_000;
const DOWN = { reason: 'unreachable', message: 'HTTP 503' };

const resource = ip => ({
  metadata: { name: 'a' },
  status: { ip, conditions: [{ type: 'Ready', status: 'True' }] },
});

function join({ record, at = NOW, error, watch = {} }) {
  const value = {
    statusRules: {
      facts: [{ path: 'status.ip' }],
      healthy: ['Ready'],
      diagnoses: [],
    },
    evidence: { proposed: false, merged: true },
    unreachable: [],
    live: resource('backend'),
    summary: { phase: 'Ready' },
    ...record,
  };
  const status = joinStatus({ value, at }, error, watch, NOW);
  return { ...status, shows: status.summary?.facts[0].value };
}

const watched = (at = NOW) => ({ resource: resource('watch'), at });
const frozenSince = time => ({
  unreachable: ['kubernetes'],
  failingSince: new Date(time).toISOString(),
});
const withArgoCd = {
  evidence: {
    proposed: false,
    merged: true,
    argoCd: { connection: 'reachable', components: [], otherApplications: [] },
  },
};
const nowhere = {
  live: undefined,
  evidence: { proposed: false, merged: false },
};

it.each([
  [
    'the watch, where there is one',
    { watch: { known: watched() } },
    { shows: 'watch', staleSince: undefined },
  ],
  [
    'the backend, in a tab without one',
    {},
    { shows: 'backend', staleSince: undefined },
  ],
  [
    'the backend, where the watch never worked',
    { watch: { failure: DOWN } },
    { shows: 'backend', fromBackend: true, failure: DOWN },
  ],
  [
    'S1: the last state, once the watch fails',
    { watch: { known: watched(NOW - 5), failure: DOWN } },
    { shows: 'watch', staleSince: NOW - 5, fromBackend: false },
  ],
  [
    'a watch as stale after a sleep, before anything has failed',
    { watch: { known: watched(HOUR_AGO) } },
    { staleSince: HOUR_AGO },
  ],
  [
    'the backend’s answer as stale in a tab that was hidden',
    { at: HOUR_AGO },
    { staleSince: HOUR_AGO },
  ],
  [
    'the backend’s answer as stale once it fails',
    { at: NOW - 5, error: new Error('offline') },
    { staleSince: NOW - 5 },
  ],
  [
    'a watch as current without the backend',
    { at: HOUR_AGO, error: new Error('offline'), watch: { known: watched() } },
    { staleSince: undefined },
  ],
  [
    'components as stale without the backend, though the watch works',
    {
      record: withArgoCd,
      at: NOW - 5,
      error: new Error('offline'),
      watch: { known: watched() },
    },
    { shows: 'watch', staleSince: NOW - 5 },
  ],
  [
    'components as stale while the backend hangs',
    { record: withArgoCd, at: HOUR_AGO, watch: { known: watched() } },
    { staleSince: HOUR_AGO },
  ],
  [
    'the age of the backend’s own copy',
    {
      record: {
        unreachable: ['kubernetes'],
        staleSince: new Date(HOUR_AGO).toISOString(),
      },
    },
    { shows: 'backend', staleSince: HOUR_AGO },
  ],
  [
    'a quiet watch as stale once the backend finds the cluster frozen',
    { record: frozenSince(NOW - 5), watch: { known: watched(NOW - 10) } },
    { staleSince: NOW - 10, failure: { reason: 'unreachable' } },
  ],
  [
    'a watch that works, though the backend’s does not',
    { record: frozenSince(NOW - 10), watch: { known: watched(NOW - 5) } },
    { staleSince: undefined, failure: undefined },
  ],
  [
    'a diagnosis that came due just before the watch failed',
    {
      watch: {
        known: {
          resource: {
            metadata: {
              creationTimestamp: new Date(NOW - 302_000).toISOString(),
            },
          },
          at: NOW - 8_000,
        },
        failure: DOWN,
      },
    },
    { summary: { phase: 'Blocked' }, staleSince: NOW - 8_000 },
  ],
  [
    'no phase for a merged file while nobody has read the cluster',
    { record: { unreachable: ['kubernetes'], live: undefined } },
    { summary: undefined, absent: false },
  ],
  ['absence when every source was read', { record: nowhere }, { absent: true }],
  [
    'no absence while Git is down',
    { record: { ...nowhere, unreachable: ['git'] } },
    { absent: false },
  ],
  [
    'no absence while the cluster is down',
    { record: { ...nowhere, unreachable: ['kubernetes'] } },
    { absent: false },
  ],
])('shows %s', (_, given, expected) => {
  expect(join(given)).toMatchObject(expected);
});
