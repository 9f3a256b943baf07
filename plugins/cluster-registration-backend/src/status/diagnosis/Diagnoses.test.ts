import { mockServices } from '@backstage/backend-test-utils';
import {
  DEFAULT_PATIENCE,
  applyDefaults,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Diagnoses } from './Diagnoses';

// Real servers are in resourceRouter.test.ts. These stand-ins let hours pass.
let fleet;
let diagnoses;
let entries;
let told;
let served;
let related;
let repository;
let sources;
let stop;

const pass = seconds => jest.advanceTimersByTimeAsync(seconds * 1000);

function put(name, status?) {
  const ref = { target: 't', profile: 'p', namespace: 'n', name };
  const { group, version, kind } = registrationProfile.type;
  const manifest = {
    apiVersion: `${group}/${version}`,
    kind,
    metadata: { name, namespace: 'n' },
    spec: applyDefaults(
      { network: { key: '10.0.0' } },
      registrationProfile.schema.properties.spec,
    ),
  };
  const metadata = {
    ...manifest.metadata,
    creationTimestamp: new Date().toISOString(),
  };
  entries.set(name, {
    ref,
    proposals: [],
    merged: { manifest },
    live: status && { ...manifest, metadata, status },
  });
  fleet.touch([ref]);
}

beforeEach(() => {
  jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick'] });
  entries = new Map();
  told = new Map();
  served = { state: 'current', answering: true };
  related = [];
  repository = {
    state: 'current',
    stateOf: () => repository.state,
    refresh: jest.fn(async () => {}),
  };
  sources = { read: jest.fn(async () => ({ outcome: 'answered' })) };
  const target = {
    config: {
      patience: DEFAULT_PATIENCE,
      ignoreDifferences: [],
      kubernetes: {},
      repository: '',
    },
    argoCd: { unread: 'not-installed', on: jest.fn() },
    cluster: {
      served: () => served,
      allServed: () => [served],
      related: () => related,
      hasReadRelated: () => Boolean(related),
    },
    repository,
    sources,
  };
  const listeners = [
    refs =>
      refs.forEach(({ name }) => {
        const { diagnosis, phase } = diagnoses.summaryOf(entries.get(name));
        told.set(name, [...(told.get(name) ?? []), diagnosis?.id ?? phase]);
      }),
  ];
  const registry = {
    targets: [target],

    target: () => target,
    resolve: () => ({ target, profile: registrationProfile }),
  };
  fleet = {
    get: ({ name }) => entries.get(name),
    named: (_, name) => [entries.get(name)],
    subscribe: listener => listeners.push(listener),
    touch: refs => listeners.forEach(listener => listener(refs)),
  };
  diagnoses = new Diagnoses(
    registry,
    fleet,
    { clashesOf: () => ({}) },
    { evidenceOf: () => ({}) },
    mockServices.logger.mock(),
  );
  stop = diagnoses.start();
});

afterEach(() => {
  stop();
  jest.useRealTimers();
});

it('tells the index once when time alone blocks a resource', async () => {
  put('edge');
  await pass(890);
  expect(told.get('edge')).toEqual(['Merged']);
  await pass(600);
  expect(told.get('edge')).toEqual(['Merged', 'not-synced']);
  expect(repository.refresh).toHaveBeenCalledTimes(1);
});

it('blames no sync for a default that the schema gained after the resource was read', async () => {
  put('edge', {});
  put('core', {});
  for (const [name, releaseOnDelete] of [
    ['edge', undefined],
    ['core', true],
  ]) {
    const { live, ref } = entries.get(name);
    const network = { ...live.spec.network, releaseOnDelete };
    live.spec = { ...live.spec, network };
    fleet.touch([ref]);
  }
  await pass(2_000);
  const idsOf = name => diagnoses.summaryOf(entries.get(name)).diagnosis?.id;
  expect(idsOf('edge')).not.toBe('git-differs');
  expect(idsOf('core')).toBe('git-differs');
});

it.each([
  [
    'the cluster',
    () =>
      Object.assign(served, {
        state: 'stale',
        answering: false,
        failingSince: Date.now(),
      }),
  ],
  [
    'Git',
    () => Object.assign(repository, { state: 'stale', currentAt: Date.now() }),
  ],
])('blames no sync while %s cannot be read', async (_, fail) => {
  put('edge');
  await pass(5);
  fail();
  await pass(2_000);
  expect(diagnoses.summaryOf(entries.get('edge')).phase).toBe('Merged');
  expect(told.get('edge')).not.toContain('not-synced');

  Object.assign(served, {
    state: 'current',
    answering: true,
    failingSince: undefined,
  });
  repository.state = 'current';
  await pass(2);
  expect(told.get('edge').at(-1)).toBe('not-synced');
});

it('reads nothing for healthy clusters, and once what waiting ones share', async () => {
  const conditions = ['Ready', 'Registered'].map(type => ({
    type,
    status: 'True',
  }));
  put('healthy', { reason: 'Registered', conditions });
  await pass(600);
  expect(sources.read).not.toHaveBeenCalled();

  const waiting = Array.from({ length: 20 }, (_, index) => `waiting-${index}`);
  waiting.forEach(name => put(name, { reason: 'WaitingForOperator' }));
  await pass(20);
  expect(sources.read).toHaveBeenCalledTimes(waiting.length + 3);
  await pass(12);
  expect(told.get('waiting-7').at(-1)).toBe('pool-unknown');
  expect(told.get('healthy')).toEqual(['Ready']);
});

describe('a cluster that waits for the operator', () => {
  const FAILED = { outcome: 'failed', reason: 'no answer' };
  const ANSWERS = {
    clusterbookclusters: { outcome: 'answered', body: { metadata: {} } },
    networks: { outcome: 'answered', body: [{ status: '' }] },
  };
  const answer = (others = {}) =>
    sources.read.mockImplementation(
      async ({ path }) =>
        Object.entries({ ...ANSWERS, ...others }).find(([plural]) =>
          path.includes(`/${plural}/`),
        )?.[1] ?? { outcome: 'answered' },
    );
  const statuses = () => [...new Set(told.get('edge'))];

  it.each([
    ['time out', FAILED],
    ['are forbidden', { ...FAILED, status: 403 }],
    [
      'meet an API server that is starting',
      { outcome: 'answered', unserved: true },
    ],
  ])('keeps its diagnosis while the reads %s', async (_, failure) => {
    answer();
    put('edge', { reason: 'WaitingForOperator' });
    await pass(400);
    sources.read.mockResolvedValue(failure);
    await pass(400);
    expect(statuses()).toEqual(['Provisioning', 'clusterbook-config-missing']);
  });

  it('blames no owner for what could never be read', async () => {
    answer({ clusterbookclusters: FAILED });
    put('edge', { reason: 'WaitingForOperator' });
    await pass(900);
    expect(statuses()).toEqual(['Provisioning', 'cause-unknown']);
    answer();
    await pass(31);
    expect(statuses().at(-1)).toBe('clusterbook-config-missing');
  });

  it('makes no guess before the environment is read', async () => {
    related = undefined;
    put('edge', { reason: 'WaitingForOperator' });
    await pass(900);
    expect(statuses()).toEqual(['Provisioning']);
  });
});

it('gives a resource its status although its profile’s probes throw', async () => {
  const probes = jest
    .spyOn(registrationProfile, 'probes')
    .mockImplementation(() => {
      throw new TypeError('broken');
    });
  try {
    put('edge', {});
    await pass(2);
    expect(probes).toHaveBeenCalled();
    expect(told.get('edge')).toEqual(['Provisioning']);
  } finally {
    probes.mockRestore();
  }
});
