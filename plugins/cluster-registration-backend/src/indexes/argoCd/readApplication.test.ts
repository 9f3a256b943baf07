import { writtenApplications } from '@cluster-registration/sandbox';
import { merge } from 'lodash';
import { readApplication } from './readApplication';

const written = (state?, more = {}) =>
  merge(writtenApplications('edge', 'security.kyverno', state)[0], more);
const read = (resource, previous?) =>
  readApplication(resource, () => undefined, previous);
const condition = (type, message) => ({
  status: { conditions: [{ type, message }] },
});
const operation = operationState => ({ status: { operationState } });
const DELETING = { metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } };
const NEWER = { spec: { source: { targetRevision: '2.0.0' } } };

it.each([
  ['healthy', {}, undefined],
  ['progressing', {}, 'Progressing progressing'],
  ['outOfSync', {}, 'Progressing progressing'],
  ['degraded', {}, 'Degraded degraded'],
  ['failed', {}, 'Failed syncFailed'],
  ['unreachable', {}, 'Unknown unreachable'],
  ['refused', {}, 'Unknown credentialsRefused'],
  ['noProject', NEWER, 'Failed projectMissing'],
  ['forbidden', NEWER, 'Failed projectForbids'],
  [
    'healthy',
    { status: { sync: { status: 'Unknown' } } },
    'Unknown progressing',
  ],
  ['healthy', { operation: { sync: {} } }, 'Progressing progressing'],
  // The status is about the last spec.
  ['healthy', NEWER, 'Progressing progressing'],
  ['failed', NEWER, 'Progressing progressing'],
  [
    'healthy',
    { spec: { source: { helm: { valuesObject: { on: false } } } } },
    'Progressing progressing',
  ],
  // Go leaves these out of comparedTo.
  [
    'healthy',
    { spec: { source: { directory: { recurse: false }, path: '' } } },
    undefined,
  ],
  // Git was put back after a failed sync.
  ['healthy', operation({ phase: 'Failed' }), undefined],
  [
    'healthy',
    operation({
      phase: 'Failed',
      syncResult: {
        resources: [{ hookType: 'PostSync', hookPhase: 'Failed' }],
      },
    }),
    'Failed syncFailed',
  ],
  [
    'failed',
    operation({ syncResult: { revision: '0.9.0' } }),
    'Progressing progressing',
  ],
  [
    'failed',
    operation({
      syncResult: {
        resources: [
          {
            status: 'SyncFailed',
            message: 'resource :Namespace is not permitted in project edge',
          },
        ],
      },
    }),
    'Failed projectForbids',
  ],
  [
    'healthy',
    condition(
      'ComparisonError',
      'Failed to load target state: dial tcp: lookup git.example.org: no such host',
    ),
    'Failed syncFailed',
  ],
  ['healthy', DELETING, 'Removing progressing'],
  [
    'healthy',
    {
      ...DELETING,
      ...condition(
        'DeletionError',
        'dial tcp 127.0.0.1:1: connect: connection refused',
      ),
    },
    'Removing unreachable',
  ],
  [
    'healthy',
    { status: { resources: 'of another shape' } },
    'Failed syncFailed',
  ],
])('reads %s with %j as %s', (state, more, expected) => {
  // Through JSON, as the spec and the status share their objects.
  const { trouble } = read(
    merge(JSON.parse(JSON.stringify(written(state))), more),
  );
  expect(trouble && `${trouble.state} ${trouble.cause}`).toBe(expected);
});

describe('with a resource that only waits to be pruned', () => {
  const LEFT = { status: 'OutOfSync', requiresPruning: true };
  const RUNS = { status: 'Synced' };

  it.each([
    ['nothing prunes it', { automated: {} }, [RUNS, LEFT], false, undefined],
    ['it was synced by hand', {}, [RUNS, LEFT], true, undefined],
    ['a sync by hand is due', {}, [RUNS, LEFT], false, 'Progressing'],
    [
      'a prune is due',
      { automated: { prune: true } },
      [RUNS, LEFT],
      false,
      'Progressing',
    ],
    [
      'another differs',
      { automated: {} },
      [{ status: 'OutOfSync' }, LEFT],
      true,
      'Progressing',
    ],
    ['nothing else is left', { automated: {} }, [LEFT], true, 'Progressing'],
  ])('where %s', (_, syncPolicy, resources, synced, expected) => {
    const resource = written('outOfSync', {
      spec: { syncPolicy },
      status: { resources },
    });
    resource.status.history.length = Number(synced);
    expect(read(resource).trouble?.state).toBe(expected);
  });
});

it('keeps a failure while Argo CD tries again', () => {
  const retrying = {
    phase: 'Running',
    retryCount: 2,
    finishedAt: '2026-01-01T00:00:00Z',
  };
  const paused = read(
    written(
      'failed',
      operation({
        ...retrying,
        message: 'It failed. Retrying attempt #3 at 6:03PM.',
      }),
    ),
  );
  expect(paused.trouble).toMatchObject({
    state: 'Failed',
    message: 'It failed',
  });

  const attempt = written('failed');
  attempt.status.operationState = {
    ...retrying,
    message: 'Retrying operation. Attempt #3',
  };
  expect(read(attempt, paused)).toEqual(paused);
});

it('says that a sync holds its deletion up', () => {
  const resource = written('failed', {
    ...DELETING,
    operation: { sync: {} },
  });
  expect(read(resource).trouble.message).toMatch(/sync has to end first/);
});

it('is the same after a refresh that changes nothing', () => {
  const refreshed = {
    metadata: { resourceVersion: '2' },
    status: { reconciledAt: '2026-01-01T00:00:00Z' },
  };
  expect(read(written('degraded', refreshed))).toEqual(
    read(written('degraded')),
  );
});

const COMMIT = 'abcdef0123'.repeat(4);

it.each([
  [
    {
      sources: [{ ref: 'values' }, { chart: 'a', targetRevision: '3.*' }],
      revisions: [COMMIT, '3.4.1'],
    },
    '3.4.1',
  ],
  [
    { source: { path: 'a', targetRevision: 'v1.2.0' }, revision: COMMIT },
    'v1.2.0',
  ],
  [
    { source: { path: 'a', targetRevision: 'main' }, revision: COMMIT },
    'abcdef0',
  ],
])('gives the version that was last synced: %j', (deployed, version) => {
  const resource = written('outOfSync');
  resource.status.history = [deployed];
  expect(read(resource).version).toBe(version);
});

it.each([
  [
    '`helm template . --set a=hunter2 --include-crds` failed exit status 1: Error: no chart',
    'Error: no chart',
  ],
  ['cannot run helm --set-string a.b=hunter2 here', 'here'],
  [
    'error when applying patch:\n{"data":{"a":"}","b":"hunter2"}}\nto: ConfigMap a',
    'to: ConfigMap a',
  ],
  [
    'failed to list refs of https://bot:hunter2@git.example.org/a.git',
    'git.example.org/a.git',
  ],
  [
    'Get "https://charts.example.org/index.yaml?token=hunter2": EOF',
    'index.yaml": EOF',
  ],
  [
    'spec.host: Invalid value: "hunter2": must be a DNS name',
    'must be a DNS name',
  ],
  ['cannot parse helm-value-never-shown as a number', 'as a number'],
  ['cannot parse from-the-text as a number', 'as a number'],
  [`${'because '.repeat(1000)}the cause`, 'the cause'],
])('scrubs a message (%#)', (message, kept) => {
  const resource = written('failed', {
    ...operation({ message }),
    spec: { source: { helm: { values: 'db:\n  key: "from-the-text"' } } },
  });
  const application = read(resource);
  expect(JSON.stringify(application)).not.toMatch(
    /hunter2|never-shown|from-the-text/,
  );
  expect(application.trouble.message).toContain(kept);
  expect(application.trouble.message.length).toBeLessThan(410);
});
