import { mockServices } from '@backstage/backend-test-utils';
import {
  DEFAULT_PATIENCE,
  clusterProfile,
  registrationProfile,
  summarize,
  timeline,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { writtenApplications, writtenSet } from '@cluster-registration/sandbox';
import { cloneDeep, merge, set as setAt } from 'lodash';
import { ArgoCdIndex } from '../../indexes/argoCd/ArgoCdIndex';
import { observedSets } from '../../kinds/registration/import/observedSets';
import { ArgoCdStatuses } from './ArgoCdStatuses';

// A real API server is in argoCd.test.ts. This stand-in lets time pass.
const [KYVERNO, DAPR] = ['security.kyverno', 'cicd.dapr'];
const BOTH = {
  platform: { security: { kyverno: true }, cicd: { dapr: true } },
};

let stored;
let watches;
let refusal;
let entries;
let touched;
let profile;
let statuses;
let index;
let stop = async () => {};

const pass = (seconds = 0) => jest.advanceTimersByTimeAsync(seconds * 1000);

async function get(path) {
  const kind = path.includes('applicationsets')
    ? 'ApplicationSet'
    : 'Application';
  if (refusal) {
    return new Response('{}', { status: refusal });
  }
  if (path.includes('watch=true')) {
    return new Response(
      new ReadableStream({ start: stream => void watches.set(kind, stream) }),
    );
  }
  const items = [...stored.values()].filter(each => each.kind === kind);
  return new Response(
    JSON.stringify({ items, metadata: { resourceVersion: '1' } }),
  );
}

async function write(...resources) {
  for (const object of resources.flat()) {
    stored.set(object.metadata.name, object);
    const line = `${JSON.stringify({ type: 'MODIFIED', object })}\n`;
    watches.get(object.kind)?.enqueue(new TextEncoder().encode(line));
    await pass();
  }
}

async function refuse(status) {
  refusal = status;
  watches.forEach(stream => stream.close());
  watches.clear();
  await pass(11);
}

function register(name, spec = {}, status = {}) {
  const generation = (entries.get(name)?.live.metadata.generation ?? 0) + 1;
  const conditions = ['Ready', 'Registered'].map(type => ({
    type,
    status: 'True',
    lastTransitionTime: new Date().toISOString(),
  }));
  entries.set(name, {
    ref: { target: 't', profile: profile.id, namespace: 'n', name },
    proposals: [],
    live: {
      metadata: { name, generation },
      spec: {
        platform: { security: { kyverno: true } },
        labels: { env: 'dev' },
        ...spec,
      },
      status: { registered: true, conditions, ...status },
    },
  });
}

function look(name = 'edge') {
  const { live } = entries.get(name);
  const input = {
    proposed: false,
    merged: true,
    live,
    ...statuses.evidenceOf(entries.get(name)),
  };
  const summary = summarize(input, profile.status, Date.now());
  return { ...input, summary, says: summary.diagnosis?.id ?? summary.label };
}

/** Looks, as the fleet does at each change, and again after so long. */
async function saysAfter(seconds, name?) {
  look(name);
  await pass(seconds);
  return look(name).says;
}

const apps = (id = KYVERNO, state?, more = {}, name = 'edge') =>
  writtenApplications(name, id, state, { env: 'dev', ...more });
const namesOf = list =>
  list.flatMap(each => [each.name, ...namesOf(each.children)]);

async function start() {
  await stop();
  index = new ArgoCdIndex(
    (path, signal) =>
      get(path).then(
        response =>
          // As a connection does, it ends with its signal.
          new Response(
            response.body.pipeThrough(new TransformStream(), { signal }),
            response,
          ),
      ),
    ['argocd'],
    mockServices.logger.mock(),
  );
  const target = {
    argoCd: index,
    config: { patience: DEFAULT_PATIENCE, argoCd: {} },
    cluster: { related: () => [] },
  };
  statuses = new ArgoCdStatuses(
    {
      targets: [target],
      profiles: [profile],
      target: () => target,
      resolve: () => ({ target, profile }),
    },
    {
      subscribe: jest.fn(),
      all: () => [...entries.values()],
      named: (_, name) => [entries.get(name) ?? []].flat(),
      touch: refs => touched.push(...refs.map(({ name }) => name)),
    },
  );
  const end = index.start();
  // Even a pause that is cut short needs its timer.
  stop = () => Promise.all([end(), pass()]);
  await pass();
}

beforeEach(async () => {
  jest.useFakeTimers({
    doNotFake: ['setImmediate', 'nextTick', 'queueMicrotask'],
  });
  [stored, watches, entries] = [new Map(), new Map(), new Map()];
  [touched, refusal, profile] = [[], undefined, registrationProfile];
  register('edge');
  await start();
});
afterEach(async () => {
  await stop();
  jest.useRealTimers();
});

describe.each(['direct', 'server', 'parent'])('with a %s set', shape => {
  it.each([
    ['unreachable', 'cluster-unreachable', 'unreachable'],
    ['refused', 'cluster-credentials-refused', 'unreachable'],
    ['failed', 'component-sync-failed', 'reachable'],
    ['degraded', 'component-degraded', 'reachable'],
    ['noProject', 'argocd-project-missing', 'unknown'],
    ['forbidden', 'argocd-project-forbids', 'unknown'],
  ])(
    '%s is %s after its patience, and never ready',
    async (state, id, connection) => {
      look();
      await write(
        writtenSet(KYVERNO, shape),
        apps(KYVERNO, 'healthy', { shape }),
      );
      expect(look().says).toBe('Registered');

      await write(apps(KYVERNO, state, { shape }));
      expect(await saysAfter(29)).toBe('Retrying');
      expect(look().summary.expiresAt).toBe(Date.now() + 1000);
      expect(await saysAfter(1)).toBe(id);
      expect(look().argoCd.connection).toBe(connection);
    },
  );
});

it('checks a Cluster too, and ends its timeline with the components', async () => {
  profile = clusterProfile;
  register('edge');
  await write(writtenSet(KYVERNO));
  const last = () => timeline(look(), profile.status, look().summary).at(-1);
  expect(last()).toEqual({ id: 'components', state: 'current' });
  await write(apps());
  expect(last()).toEqual({ id: 'components', state: 'done' });
});

describe('whose an Application is', () => {
  it('touches one cluster, and none if nothing that is shown changed', async () => {
    register('edge-2');
    await write(
      writtenSet(KYVERNO, 'parent'),
      apps(KYVERNO, 'healthy', { shape: 'parent' }),
    );
    touched = [];
    const [child, parent] = apps(
      KYVERNO,
      'healthy',
      { shape: 'parent' },
      'edge-2',
    );
    await write(child, parent);
    expect(new Set(touched)).toEqual(new Set(['edge-2']));
    touched = [];
    await write(merge(child, { status: { reconciledAt: 'now' } }));
    expect(touched).toEqual([]);
  });

  it('follows a server only from a set that vouches for it', async () => {
    const stray = (name, server) => ({
      kind: 'Application',
      metadata: { name, namespace: 'argocd' },
      spec: { destination: { server } },
    });
    await write(
      writtenSet(KYVERNO, 'server'),
      apps(KYVERNO, 'healthy', { shape: 'server' }),
      stray('ours', 'https://edge.invalid/'),
      stray('security-kyverno-x-edge', 'https://other.invalid'),
    );
    expect(namesOf(look().argoCd.otherApplications)).toEqual(['ours']);
    expect(look().says).toBe('Installing');
    expect(await saysAfter(30)).toBe('Registered');
  });

  describe('where a parent passes the server on', () => {
    const HUB = 'https://hub.invalid';
    function family(name, servers) {
      const [child, parent] = apps(
        KYVERNO,
        'healthy',
        { shape: 'parent' },
        name,
      );
      const children = servers.map((server, at) => {
        const each = cloneDeep(child);
        each.metadata.name += `-${at}`;
        each.spec.destination = each.status.sync.comparedTo.destination = {
          server,
        };
        return each;
      });
      parent.status.resources = children.map(({ metadata }) => ({
        group: 'argoproj.io',
        kind: 'Application',
        name: metadata.name,
      }));
      return [...children, parent];
    }
    const stray = (name, server) => ({
      kind: 'Application',
      metadata: { name, namespace: 'argocd' },
      spec: { destination: { server } },
    });

    it('does not take a second server, and what runs there, for the cluster’s', async () => {
      await write(
        setAt(
          writtenSet(KYVERNO, 'parent'),
          'spec.template.spec.source.helm.valuesObject.server',
          '{{ .server }}',
        ),
        family('edge', ['https://edge.invalid', HUB]),
        stray('ours', 'https://edge.invalid'),
        stray('theirs', HUB),
      );
      expect(look().argoCd.otherApplications).toEqual([]);

      await write(family('edge-2', ['https://edge-2.invalid', HUB]));
      expect(namesOf(look().argoCd.otherApplications)).toEqual(['ours']);
    });
  });

  it('counts grandchildren, and a child that is listed but absent', async () => {
    const [child, parent] = apps(KYVERNO, 'healthy', { shape: 'parent' });
    child.status.resources = [
      { group: 'argoproj.io', kind: 'Application', name: 'deep' },
    ];
    await write(writtenSet(KYVERNO, 'parent'), child, parent);
    expect(look().argoCd.components[0].state).toBe('Missing');
    await write({
      ...apps(KYVERNO, 'degraded')[0],
      metadata: { name: 'deep', namespace: 'argocd' },
    });
    expect(look().argoCd).toMatchObject({
      components: [{ state: 'Degraded' }],
      otherApplications: [],
    });
  });

  it('keeps other clusters out of a root Application', async () => {
    register('hub');
    const [root] = apps(DAPR, 'healthy', {}, 'hub');
    const [child] = apps();
    root.status.resources = [
      { group: 'argoproj.io', kind: 'Application', name: child.metadata.name },
    ];
    await write(root, child);
    expect(namesOf(look('hub').argoCd.otherApplications)).toEqual([
      'cicd-dapr-hub',
    ]);
    expect(namesOf(look().argoCd.otherApplications)).toEqual([
      'security-kyverno-edge',
    ]);
  });

  it.each([
    ['does not hold the name', {}, { registered: false }],
    [
      'enriches a Secret of another name',
      { existingSecretRef: { name: 'x' }, platform: {} },
      {},
    ],
  ])('shows none to a registration that %s', async (_, spec, status) => {
    await write(writtenSet(KYVERNO), apps());
    register('edge', spec, status);
    expect(look().argoCd.connection).toBe('unknown');
    expect(JSON.stringify(look().argoCd)).not.toContain('kyverno-edge');
  });
});

describe('for this change', () => {
  const withValue = (template, more = {}) =>
    merge(
      setAt(
        writtenSet(KYVERNO),
        'spec.template.spec.source.helm.valuesObject.env',
        template,
      ),
      more,
    );

  it('waits as long as the Application has the old value, and blames no old failure', async () => {
    await write(writtenSet(KYVERNO), apps(KYVERNO, 'failed'));
    expect(await saysAfter(30)).toBe('component-sync-failed');
    register('edge', { labels: { env: 'prod' } });
    expect(await saysAfter(899)).toBe('Installing');
    expect(await saysAfter(1)).toBe('component-stalled');
    await write(apps(KYVERNO, 'healthy', { env: 'prod' }));
    expect(look().says).toBe('Registered');
  });

  it('finds a value whose template trims the space before it', async () => {
    await write(
      withValue('stage- {{- index .metadata.labels "env" }}'),
      apps(KYVERNO, 'healthy', { env: 'stage-dev' }),
    );
    expect(look().says).toBe('Registered');
  });

  it('waits for a new spec, or a while, where the template cannot be worked out', async () => {
    await write(
      withValue('{{ index .metadata.labels "env" | sha256sum }}'),
      apps(),
    );
    expect(await saysAfter(30)).toBe('Registered');
    register('edge', { labels: { env: 'dev', note: 'a' } });
    expect(look().says).toBe('Registered');

    register('edge', { labels: { env: 'prod' } });
    expect(await saysAfter(29)).toBe('Installing');
    await start();
    expect(look().says).toBe('Installing');
    expect(await saysAfter(1)).toBe('Registered');

    register('edge', { labels: { env: 'test' } });
    expect(look().says).toBe('Installing');
    await write(apps(KYVERNO, 'healthy', { env: 'other' }));
    expect(look().says).toBe('Registered');
  });

  it('gives a matrix a while to yield, and needs at least one Application', async () => {
    const matrix = writtenSet(KYVERNO);
    matrix.metadata.name = 'extras';
    matrix.spec.generators = [
      { matrix: { generators: [...matrix.spec.generators, { git: {} }] } },
    ];
    await write(matrix);
    expect(await saysAfter(300)).toBe('component-missing');
    await write(writtenSet(KYVERNO), apps());
    expect(look().says).toBe('Registered');

    register('edge', { labels: { env: 'dev' }, platform: {} });
    look();
    register('edge');
    expect(await saysAfter(29)).toBe('Installing');
    expect(await saysAfter(1)).toBe('Registered');
  });

  it('is not ready on evidence about the last generation', async () => {
    await write(writtenSet(KYVERNO), apps());
    const evidence = look();
    register('edge', BOTH);
    const summary = summarize(
      { ...evidence, live: entries.get('edge').live },
      profile.status,
      Date.now(),
    );
    expect([evidence.says, summary.label]).toEqual(['Registered', 'Updating']);
  });

  it('counts a failed sync only from an attempt after the other components are there', async () => {
    const attempt = () =>
      merge(cloneDeep(apps(KYVERNO, 'failed')[0]), {
        status: {
          operationState: {
            phase: 'Running',
            retryCount: 1,
            message: 'No CRD. Retrying attempt #2 at 1:00PM.',
            finishedAt: new Date().toISOString(),
          },
        },
      });
    register('edge', BOTH);
    await write(
      writtenSet(KYVERNO),
      writtenSet(DAPR),
      attempt(),
      apps(DAPR, 'progressing'),
    );
    expect(await saysAfter(120)).toBe('Retrying');
    await write(apps(DAPR));
    expect(await saysAfter(120)).toBe('Retrying');
    await write(attempt());
    expect(await saysAfter(30)).toBe('component-sync-failed');
  });

  it('waits for a removal, but not for ever, and not again', async () => {
    await write(writtenSet(KYVERNO), apps(KYVERNO, 'failed'));
    register('edge', { platform: {} });
    expect(await saysAfter(1799)).toBe('Updating');
    expect(await saysAfter(1)).toBe('Registered');
    register('edge', { platform: {}, labels: {} });
    expect(look().summary).toMatchObject({
      phase: 'Ready',
      warnings: [{ id: 'component-not-removed' }],
    });
  });
});

it.each([
  ['edge which does not exist', 'certain'],
  ['theirs which does not exist (and 2 more)', 'likely'],
  ['theirs which does not exist', undefined],
])(
  'takes a set’s error about the project %s as %s',
  async (rest, certainty) => {
    const message = `application references project ${rest}`;
    const failing = merge(writtenSet(KYVERNO), {
      spec: { template: { spec: { project: '{{ .name }}' } } },
      status: {
        conditions: [{ type: 'ErrorOccurred', status: 'True', message }],
      },
    });
    await write(failing);
    await saysAfter(30);
    expect(look().summary.diagnosis?.certainty).toBe(certainty);
    expect(JSON.stringify(look())).not.toContain('theirs');
  },
);

describe('where Argo CD cannot be read', () => {
  it('refuses an import during an outage, and not for lack of rights', async () => {
    const observe = () =>
      observedSets(
        { metadata: { name: 'edge' }, spec: {}, status: { secretName: 'a' } },
        { argoCd: index },
      );
    await write(writtenSet(KYVERNO), apps());
    expect(observe()).toMatchObject([{ generated: true }]);
    await refuse(500);
    expect(observe).toThrow('What runs on edge is not known');
    await start();
    expect(observe).toThrow('What runs on edge is not known');
    refusal = 403;
    await start();
    expect(observe()).toBeUndefined();
  });

  it.each([
    [403, 'forbidden', 'Registered'],
    [404, 'not-installed', 'Registered'],
    [500, 'unreachable', 'Unknown'],
  ])('from the start, HTTP %d is %s', async (status, unread, says) => {
    refusal = status;
    await start();
    watches.clear();
    expect(look()).toMatchObject({ argoCdUnread: unread, says });
    expect(look().argoCd).toBeUndefined();
    await refuse(500);
    expect(look().says).toBe(says);
  });

  it.each([403, 404, 500])(
    'later, HTTP %d leaves nothing green',
    async status => {
      await write(writtenSet(KYVERNO), apps());
      touched = [];
      await refuse(status);
      expect(touched).toEqual(['edge']);
      expect(look()).toMatchObject({
        says: 'Unknown',
        argoCdUnread: 'unreachable',
        argoCd: { connection: 'unknown', components: [{ state: 'Unknown' }] },
      });
      await refuse(undefined);
      expect(look().says).toBe('Registered');
    },
  );
});
