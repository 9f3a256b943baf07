import { registrationStatus } from '../../kinds/registration/status/registrationStatus';
import {
  HEALTHY,
  START,
  after,
  condition,
  running,
} from './__testUtils__/statusInputs';
import { summarize } from './summarize';
import { timeline } from './timeline';

const pullRequest = { number: 7, url: 'https://git.example.org/pulls/7' };
const origin = { pullRequest, openedAt: 'first', mergedAt: 'then' };

const stepsOf = (input, from) =>
  timeline(
    input,
    registrationStatus,
    summarize(input, registrationStatus, after(1)),
    from,
  );

it('has the times of all four steps, and the pull request', () => {
  const later = '2026-01-01T00:00:09Z';
  const conditions = [
    condition('Registered', 'True', { lastTransitionTime: later }),
    ...HEALTHY,
  ];
  expect(stepsOf(running({ conditions }), origin)).toEqual([
    { id: 'opened', state: 'done', at: 'first', pullRequest },
    { id: 'merged', state: 'done', at: 'then' },
    { id: 'synced', state: 'done', at: START },
    { id: 'ready', state: 'done', at: later },
  ]);
});

it.each([
  ['done current pending pending', { proposed: true }, origin],
  [
    'done blocked pending pending',
    { proposed: true, pullRequest: { conflict: true } },
    origin,
  ],
  ['unknown done current pending', { merged: true }, undefined],
  ['done done current pending', { merged: true }, origin],
  [
    'unknown unknown done done',
    running(
      { conditions: HEALTHY },
      { merged: false, metadata: { deletionTimestamp: START } },
    ),
    undefined,
  ],
  ['skipped done current pending', { merged: true }, { mergedAt: 'then' }],
  ['done done done blocked', running({ reason: 'OwnedByOther' }), origin],
  [
    'done pending done done',
    running({ conditions: HEALTHY }, { merged: false, proposed: true }),
    origin,
  ],
  [
    'skipped skipped done done',
    running({ conditions: HEALTHY }, { merged: false }),
    undefined,
  ],
])('can be %s', (states, input, from) => {
  expect(
    stepsOf(input, from)
      .map(({ state }) => state)
      .join(' '),
  ).toBe(states);
});

it.each([
  ['are being removed', [{ state: 'Removing', applications: [] }]],
  ['are gone', []],
])(
  'awaits no installation while decommissioning, when the components %s',
  (_, components) => {
    const input = running(
      { conditions: HEALTHY },
      {
        metadata: {
          annotations: { 'cluster-registration/decommission': 'deregister' },
        },
        argoCd: { connection: 'reachable', components, otherApplications: [] },
      },
    );
    expect(
      stepsOf(input, origin).map(({ id, state }) => `${id} ${state}`),
    ).toEqual(['opened done', 'merged done', 'synced done', 'ready done']);
  },
);
