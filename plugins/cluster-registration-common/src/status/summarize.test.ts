import { REGISTRATION_REASONS } from '../registration';
import { registrationStatus } from '../registration/profile/registrationStatus';
import { summarize } from './summarize';

const created = Date.parse('2026-01-01T00:00:00Z');
const condition = (type, status, rest = {}) => ({ type, status, ...rest });
const healthy = [
  condition('Synced', 'True'),
  condition('Ready', 'True'),
  condition('Registered', 'True'),
];

function of(status, metadata = {}, secondsLater = 1) {
  const live = {
    metadata: {
      name: 'a',
      generation: 4,
      creationTimestamp: new Date(created).toISOString(),
      ...metadata,
    },
    status,
  };
  return summarize(
    { proposed: true, merged: true, live },
    registrationStatus,
    created + secondsLater * 1000,
  );
}

it('goes by Git until the cluster has the resource', () => {
  const phase = (proposed, merged) =>
    summarize({ proposed, merged }, registrationStatus, 0)?.phase;
  expect([phase(false, false), phase(true, false), phase(true, true)]).toEqual([
    undefined,
    'Proposed',
    'Merged',
  ]);
  expect(of(undefined).phase).toBe('Provisioning');
});

it('gives the facts of a registered cluster', () => {
  expect(of({ conditions: healthy, ip: '10.0.0.1', fqdn: '' })).toMatchObject({
    phase: 'Ready',
    label: 'Registered',
    facts: [{ value: '10.0.0.1' }, { value: undefined }],
  });
});

it('does not take an old verdict for the current one', () => {
  const conditions = [
    condition('Ready', 'True', { observedGeneration: 3 }),
    ...healthy,
  ];
  expect(of({ conditions })).toMatchObject({
    phase: 'Provisioning',
    label: 'Updating',
  });
});

it('shows a sync error beside a true Ready', () => {
  const conditions = [
    condition('Synced', 'False', { message: 'no such function' }),
    ...healthy,
  ];
  expect(of({ conditions })).toMatchObject({
    phase: 'Blocked',
    message: 'no such function',
  });
});

it('is not ready while being deleted', () => {
  expect(
    of(
      { conditions: healthy },
      { deletionTimestamp: new Date(created).toISOString() },
    ).phase,
  ).toBe('Decommissioning');
});

it('takes a long silence of the operator for a fault', () => {
  const status = { reason: 'WaitingForOperator' };
  expect(of(status, {}, 60).phase).toBe('Provisioning');
  expect(of(status, {}, 301)).toMatchObject({
    phase: 'Blocked',
    diagnosis: { id: 'operator-silent' },
  });
});

it('has a diagnosis for every reason that is a fault, however green the conditions', () => {
  const undiagnosed = Object.values(REGISTRATION_REASONS).filter(
    reason => of({ reason, conditions: healthy }).phase === 'Ready',
  );
  expect(undiagnosed).toEqual([
    'Registered',
    'Creating',
    'Adopting',
    'Deleting',
  ]);
  expect(
    of({ reason: 'OperatorFailed', message: 'boom', conditions: healthy }),
  ).toMatchObject({ phase: 'Blocked', message: 'boom' });
});
