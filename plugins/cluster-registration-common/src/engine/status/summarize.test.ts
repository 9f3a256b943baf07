import { REGISTRATION_REASONS } from '../../kinds/registration/reasons';
import { registrationStatus } from '../../kinds/registration/status/registrationStatus';
import {
  HEALTHY,
  START,
  after,
  condition,
  running,
} from './__testUtils__/statusInputs';
import { summarize } from './summarize';

const of = (input, seconds = 60, rules = registrationStatus) =>
  summarize(input, rules, after(seconds));

it('goes by Git until the cluster has the resource', () => {
  const phase = (proposed, merged) => of({ proposed, merged })?.phase;
  expect([phase(false, false), phase(true, false), phase(true, true)]).toEqual([
    undefined,
    'Proposed',
    'Merged',
  ]);
  expect(of(running(undefined)).phase).toBe('Provisioning');
});

it('gives the facts of a registered cluster, and never expires', () => {
  expect(
    of(running({ conditions: HEALTHY, ip: '10.0.0.1', fqdn: '' })),
  ).toEqual({
    phase: 'Ready',
    label: 'Registered',
    facts: [
      expect.objectContaining({ value: '10.0.0.1' }),
      expect.objectContaining({ value: undefined }),
    ],
  });
});

it('S2: shows the inner failure, however green the conditions', () => {
  const status = {
    reason: 'OperatorFailed',
    message: 'boom',
    conditions: HEALTHY,
  };
  expect(of(running(status), 0)).toMatchObject({
    phase: 'Blocked',
    diagnosis: { message: 'boom' },
  });
});

it('S6: does not take an old status for the current one', () => {
  const conditions = [
    condition('Ready', 'True', { observedGeneration: 3 }),
    ...HEALTHY,
  ];
  expect(of(running({ conditions }))).toMatchObject({
    phase: 'Provisioning',
    label: 'Updating',
  });
});

it('S6: shows a sync error beside a true Ready, at first as one that may pass', () => {
  const message = 'no such function';
  const input = running({
    conditions: [condition('Synced', 'False', { message }), ...HEALTHY],
  });
  expect(of(input, 1)).toMatchObject({
    phase: 'Provisioning',
    label: 'Retrying',
    message,
  });
  expect(of(input)).toMatchObject({ phase: 'Blocked', message });
});

it('is not ready while being deleted', () => {
  const metadata = { deletionTimestamp: START };
  expect(of(running({ conditions: HEALTHY }, { metadata })).phase).toBe(
    'Decommissioning',
  );
});

it('has a word for every reason that is a fault', () => {
  const green = Object.keys(REGISTRATION_REASONS).filter(
    reason => of(running({ reason, conditions: HEALTHY })).phase === 'Ready',
  );
  expect(green).toEqual(['Registered', 'Creating', 'Adopting', 'Deleting']);
});

it('counts silence from the last change of health, not from creation', () => {
  const lastTransitionTime = new Date(after(3_000)).toISOString();
  const conditions = [condition('Registered', 'False', { lastTransitionTime })];
  expect(
    of(running({ reason: 'WaitingForOperator', conditions }), 3_010),
  ).toMatchObject({
    phase: 'Provisioning',
    expiresAt: after(3_300),
  });
});

it('only warns of a conflict in a change to a running cluster', () => {
  const evidence = { proposed: true, pullRequest: { conflict: true } };
  expect(of(running({ conditions: HEALTHY }, evidence))).toMatchObject({
    phase: 'Ready',
    warnings: [{ id: 'pull-request-conflict' }],
  });
});

it('drops a diagnosis of a spec that Git has since mended', () => {
  const desired = { spec: { network: { key: '10.0.0' } } };
  expect(
    of(running({ reason: 'PoolMissing' }, { desired }), 86_400),
  ).toMatchObject({
    phase: 'Provisioning',
    explanation: expect.stringContaining('spec.network.key'),
  });
});

it('is on its way out once its file is removed, whatever it reports', () => {
  for (const reason of ['Registered', 'PoolMissing']) {
    const evidence = { merged: false, noFile: 'removed' };
    expect(
      of(running({ reason, conditions: HEALTHY }, evidence)),
    ).toMatchObject({
      phase: 'Decommissioning',
      explanation: expect.stringContaining('pruned'),
    });
  }
});

it.each([
  [undefined, 'Blocked'],
  [{ conditions: { a: 1 } }, 'Provisioning'],
  [{ ready: false }, 'Provisioning'],
  [{ ready: false, conditions: [condition('Available', 'True')] }, 'Ready'],
  [{ conditions: [condition('Ready', 'Unknown')] }, 'Provisioning'],
])(
  'summarizes %j by convention where no condition is named',
  (status, phase) => {
    const rules = { facts: [], healthy: [], diagnoses: [] };
    expect(of(running(status), 86_400, rules).phase).toBe(phase);
  },
);

it('does not promise the next step of decommissioning while Argo CD cannot be read', () => {
  const metadata = {
    annotations: { 'cluster-registration/decommission': 'deregister' },
  };
  const says = argoCdUnread =>
    of(running({ conditions: HEALTHY }, { metadata, argoCdUnread }))
      .explanation;
  expect(says('unreachable')).toBe(
    'Decommissioning has begun. Whether it still has Applications is not known: Argo CD cannot be read at the moment.',
  );
  expect(says('forbidden')).toContain('again for the next step');
});
