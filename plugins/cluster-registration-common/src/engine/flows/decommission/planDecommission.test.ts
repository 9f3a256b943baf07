import { clusterProfile } from '../../../kinds/cluster/clusterProfile';
import { draftChange } from '../change/draftChange';
import { applyMergePatch } from '../../manifest/json';
import { rancherClusterProfile } from '../../../kinds/rancher/rancherClusterProfile';
import { registrationProfile } from '../../../kinds/registration/registrationProfile';
import { summarize } from '../../status/summarize';
import { planDecommission } from './planDecommission';

const ref = {
  target: 'fleet',
  profile: 'cluster-registration',
  namespace: 'team',
  name: 'edge',
};
const ALL = ['Observe', 'Create', 'Update', 'Delete'];
const on = {
  network: { key: '10.0.0' },
  platform: { network: { ciliumLb: true }, security: { kyverno: true } },
};
const off = { network: { key: '10.0.0' } };
const releasing = {
  network: { key: '10.0.0', releaseOnDelete: true },
  managementPolicies: ALL,
};

const file = spec => ({ metadata: { name: 'edge', namespace: 'team' }, spec });
const running = (spec, patch = {}) =>
  applyMergePatch(
    {
      metadata: { name: 'edge', namespace: 'team', generation: 2 },
      spec,
      status: {
        ip: '10.0.0.7',
        fqdn: '*.edge.example.org',
        reason: 'Registered',
        registered: true,
        conditions: [{ type: 'Synced', status: 'True', observedGeneration: 2 }],
      },
    },
    patch,
  );
const booked = (patch = {}) =>
  applyMergePatch(
    {
      metadata: {
        name: 'edge',
        annotations: { 'cluster.stuttgart-things.com/owner': 'team/edge' },
      },
      spec: { networkKey: '10.0.0', providerConfigRef: { name: 'default' } },
      status: { ip: '10.0.0.7' },
    },
    patch,
  );
const pull = (number, step) => ({
  number,
  url: `https://git.example.org/${number}`,
  branch: `decommission/team/edge/${step}`,
});

function plan({
  git,
  live,
  book,
  pulls = [],
  profile = registrationProfile,
  config = {},
  ...argo
}) {
  const result = planDecommission(
    {
      ref,
      merged: git && file(git),
      live,
      related: [],
      pullRequests: pulls,
      ...argo,
    },
    profile,
    [book, config || undefined],
  );
  const byId = Object.fromEntries(result.modes.map(mode => [mode.id, mode]));
  return {
    ...result,
    ...byId,
    states: id => byId[id].steps.map(({ state }) => state).join(' '),
  };
}
const labelled = booked({
  spec: { labels: { 'security-platform/kyverno': 'true' } },
});
const released = booked({ spec: { releaseOnDelete: true } });
const behind = {
  status: {
    conditions: [{ type: 'Synced', status: 'True', observedGeneration: 1 }],
  },
};
const paused = {
  status: {
    conditions: [
      { type: 'Synced', status: 'False', reason: 'ReconcilePaused' },
    ],
  },
};

it.each([
  ['at the start', on, running(on), labelled, 'due later later'],
  ['until the XR has it', off, running(on), labelled, 'syncing later later'],
  [
    'until the labels are off',
    off,
    running(off),
    labelled,
    'syncing later later',
  ],
  ['with the components off', off, running(off), booked(), 'done due later'],
  [
    'until Crossplane has seen it',
    releasing,
    running(releasing, behind),
    released,
    'done syncing later',
  ],
  [
    'while it is paused',
    releasing,
    running(releasing, paused),
    released,
    'done syncing later',
  ],
  [
    'until release is on',
    releasing,
    running(releasing),
    booked(),
    'done syncing later',
  ],
  ['when all is set', releasing, running(releasing), released, 'done done due'],
  [
    'an ephemeral one with components',
    { ...on, ...releasing },
    running({ ...on, ...releasing }),
    released,
    'due done later',
  ],
  [
    'while the XR of a restored file is missing',
    releasing,
    undefined,
    released,
    'syncing later later',
  ],
  ['until it is pruned', undefined, running(releasing), released, 'syncing'],
  ['until the operator is done', undefined, undefined, released, 'syncing'],
  ['at the end', undefined, undefined, undefined, 'done'],
  [
    'once another has the name',
    undefined,
    undefined,
    booked({ metadata: { annotations: null } }),
    'done',
  ],
])('deregisters in order: %s', (_, git, live, book, states) => {
  expect(plan({ git, live, book }).states('deregister')).toBe(states);
});

it('takes Delete away before it stops managing, in Git and in the cluster', () => {
  const keep = (git, live) =>
    plan({ git, live: running(live), book: booked() }).states('keep');
  expect(keep(releasing, releasing)).toBe('due later');
  expect(keep(off, releasing)).toBe('syncing later');
  expect(keep(off, off)).toBe('done due');
  expect(plan({ book: booked() }).states('keep')).toBe('done');
});

it('says what becomes of the address, DNS, the Secret and the workloads', () => {
  const { keep, deregister } = plan({
    git: on,
    live: running(on),
    book: labelled,
  });
  const texts = ({ effects }) =>
    Object.fromEntries(effects.map(({ subject, text }) => [subject, text]));
  expect(texts(keep)).toMatchObject({
    Address: '10.0.0.7 stays reserved.',
    DNS: '*.edge.example.org stays.',
  });
  expect(texts(deregister)).toEqual({
    Kubeconfig: expect.stringContaining('argocd/edge is not deleted'),
    Address: expect.stringContaining('10.0.0.7 is released'),
    DNS: expect.stringContaining('is removed'),
    Applications: expect.stringContaining('Not checked'),
    'Argo CD Secret': expect.stringContaining('cluster-edge is deleted'),
    Workloads: expect.stringMatching(
      /deletes .*oad balancer.* unmanaged: Kyverno/,
    ),
  });
  expect(deregister.findings).toEqual([]);
});

it('warns of the address leak and of the blocked deletion', () => {
  const { deregister } = plan({
    git: off,
    live: running(off),
    book: booked({ status: null }),
    config: null,
  });
  expect(deregister.findings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/may leak.* in 10\.0\.0\./),
    expect.stringContaining('Deletion will hang'),
  ]);
});

it('only removes the file of one that registers nothing', () => {
  const live = running(on, { status: { reason: 'OwnedByOther' } });
  const foreign = plan({
    git: on,
    live,
    book: booked({
      metadata: {
        annotations: { 'cluster.stuttgart-things.com/owner': 'other/edge' },
      },
    }),
  });
  expect(foreign.states('deregister')).toBe('due');
  expect(foreign.deregister.effects[0].text).toContain('someone else');
  expect(plan({ git: { platform: 'wrong' } }).states('deregister')).toBe('due');
  expect(
    plan({
      git: on,
      live: running(on, { status: { reason: 'Creating' } }),
    }).states('deregister'),
  ).toBe('due later later');
});

it('knows the mode from a pull request or the file, and otherwise leaves the choice', () => {
  const start = { git: on, live: running(on), book: labelled };
  expect(plan(start).mode).toBeUndefined();
  expect(plan({ ...start, git: releasing }).mode).toBe('deregister');
  const open = plan({
    ...start,
    pulls: [pull(4, 'deregister/components-off.2')],
  });
  expect(open.mode).toBe('deregister');
  expect(open.deregister.steps[0]).toMatchObject({
    state: 'proposed',
    pullRequest: { number: 4 },
  });
  expect(open.deregister.findings).toEqual([]);
  expect(open.keep.findings).toMatchObject([
    { severity: 'error', code: 'out-of-order' },
  ]);
});

it('objects to a pull request that is ahead of its turn, but not to one that was just merged', () => {
  const codes = (git, step) =>
    plan({
      git,
      live: running(on),
      book: labelled,
      pulls: [pull(4, step)],
    }).deregister.findings.map(({ code }) => code);
  expect(codes(on, 'deregister/remove-file')).toEqual(['out-of-order']);
  expect(codes(off, 'deregister/components-off')).toEqual([]);
});

it('destroys machines only in the mode that says so', () => {
  const spec = {
    ...releasing,
    source: 'Rancher',
    rancher: { kubernetesVersion: 'v1.33.1+rke2r1', destroyOnDelete: true },
  };
  const whole = plan({
    git: spec,
    live: running(spec),
    book: released,
    profile: clusterProfile,
  });
  expect(whole.mode).toBe('destroy');
  expect(whole.states('destroy')).toBe('done done done due');
  expect(whole.states('deregister')).toBe('done done due later');
  expect(whole.preparations.keep.at(-1).patch).toEqual({
    spec: { rancher: { destroyOnDelete: false } },
  });

  const alone = { kubernetesVersion: 'v1.33.1+rke2r1' };
  const rancher = plan({
    git: alone,
    live: running(alone),
    profile: rancherClusterProfile,
  });
  expect([
    rancher.mode,
    rancher.states('keep'),
    rancher.states('destroy'),
  ]).toEqual([undefined, 'done due', 'due later']);
});

it('deletes any other kind in one step, with its profile’s notes', () => {
  const profile = {
    ...registrationProfile,
    decommissioning: undefined,
    decommissionNotes: [
      { when: 'has(self.status.ip)', text: 'The network goes too.' },
    ],
  };
  const other = plan({ git: off, live: running(off), profile });
  expect([other.mode, other.states('delete')]).toEqual(['delete', 'due']);
  expect(other.delete.effects.at(-1).text).toBe('The network goes too.');
});

it('claims no Secret and no workloads for one that never registered', () => {
  const live = running(on, {
    status: { registered: false, reason: 'WaitingForOperator', ip: null },
  });
  const { keep, deregister } = plan({
    git: on,
    live,
    book: booked({ status: null }),
  });
  expect(JSON.stringify([keep.effects, deregister.effects])).not.toMatch(
    /cluster-edge|Kyverno|keep running/,
  );
});

it('adds Update where the labels could not change without it', () => {
  const frozen = { ...off, managementPolicies: ['Observe', 'Create'] };
  expect(
    plan({ git: frozen, live: running(frozen), book: labelled }).states(
      'deregister',
    ),
  ).toBe('due later later');
});

it('once begun, shows in the phase, keeps its mode, and has other changes confirmed', () => {
  const annotations = { 'cluster-registration/decommission': 'keep' };
  const manifest = {
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'ClusterRegistration',
    metadata: { name: 'edge', namespace: 'team', annotations },
    spec: off,
  };
  const conditions = ['Ready', 'Registered'].map(type => ({
    type,
    status: 'True',
  }));
  const live = { ...manifest, status: { conditions } };
  const change = patch =>
    draftChange({ ref, manifest, live, owners: [] }, patch, {
      profile: registrationProfile,
      target: { grants: [] },
    }).consequences.map(({ code }) => code);

  expect(
    summarize(
      { merged: true, proposed: false, live },
      registrationProfile.status,
      0,
    ).phase,
  ).toBe('Decommissioning');
  expect(
    planDecommission(
      { ref, merged: manifest, live, pullRequests: [] },
      registrationProfile,
      [booked()],
    ).mode,
  ).toBe('keep');
  expect(change({ spec: { autoProject: false } })).toContain(
    'being-decommissioned',
  );
  expect(
    change({
      metadata: { annotations: { 'cluster-registration/decommission': null } },
    }),
  ).toEqual([]);
});

it('does not promise components that Git and the labels disagree on', () => {
  const labels = {
    'security-platform': 'true',
    'security-platform/external-secrets': 'false',
  };
  const { keep, deregister } = plan({
    git: off,
    live: running(on),
    book: booked({ spec: { labels } }),
  });
  const workloads = ({ effects }) =>
    effects.find(({ subject }) => subject === 'Workloads').text;
  expect(workloads(keep)).toMatch(
    /^A change to Kyverno has not reached Argo CD/,
  );
  expect(workloads(deregister)).toContain('Left running, unmanaged: Kyverno.');
});

it('does not say that machines of one’s own are deleted', () => {
  const spec = { kubernetesVersion: 'v1.33.1+rke2r1' };
  const { destroy } = plan({
    git: spec,
    live: running(spec),
    profile: rancherClusterProfile,
  });
  expect(destroy.effects[0].text).toContain('Rancher does not delete them');
});

it.each([
  ['argocd.argoproj.io/sync-options', 'Validate=false, Prune=false'],
  ['kustomize.toolkit.fluxcd.io/prune', 'disabled'],
])('warns that %s keeps the resource from going', (key, value) => {
  const live = running(off, { metadata: { annotations: { [key]: value } } });
  expect(
    plan({ git: off, live, book: booked() }).deregister.findings,
  ).toMatchObject([
    { message: expect.stringContaining('removing its file deletes nothing') },
  ]);
});

describe('the uninstall', () => {
  const app = (name, state, more) => ({ name, state, children: [], ...more });
  const argoCd = (applications, more) => ({
    connection: 'reachable',
    components: [
      { id: 'network.ciliumLb', title: 'Load balancer', applications },
    ],
    otherApplications: [],
    ...more,
  });
  const switchedOff = { git: off, live: running(off), book: booked() };
  const ephemeral = {
    git: releasing,
    live: running(releasing),
    book: released,
  };
  const stuck = argoCd([app('lb-edge', 'Removing')]);
  const dead = argoCd([app('lb-edge', 'Removing', { message: 'refused' })], {
    connection: 'unreachable',
  });
  const effect = ({ effects }, subject) =>
    effects.find(each => each.subject === subject)?.text;

  it.each([
    [
      'before the ApplicationSet controller has reacted',
      { argoCd: argoCd([app('lb-edge', 'Healthy')]) },
      'lb-edge of Load balancer (its ApplicationSet has not deleted it yet)',
    ],
    [
      'for a child',
      {
        argoCd: argoCd([
          app('lb-edge', 'Removing', {
            children: [app('pool-edge', 'Removing', { message: 'denied' })],
          }),
        ]),
      },
      'Application pool-edge of Load balancer (denied).',
    ],
    [
      'for a child that has outlived its parent',
      { argoCd: argoCd([], { otherApplications: [app('pool', 'Removing')] }) },
      'Application pool (it waits for its resources',
    ],
    [
      'for many',
      { argoCd: argoCd([...'abcde'].map(name => app(name, 'Removing'))) },
      'and 2 more.',
    ],
    [
      'for a dead cluster',
      { argoCd: dead },
      'gone for good, choose “Deregister a cluster that is gone” (mode abandon)',
    ],
    ['at start-up', { argoCdUnread: 'pending' }, 'cannot be read just now'],
    [
      'in an outage, whatever Argo CD last said',
      { argoCd: argoCd([]), argoCdUnread: 'unreachable' },
      'cannot be read just now',
    ],
  ])('is waited for %s, even with one pull request left', (_, argo, note) => {
    expect(plan({ ...switchedOff, ...argo }).states('deregister')).toBe(
      'syncing later later',
    );
    const { deregister, states } = plan({ ...ephemeral, ...argo });
    expect(states('deregister')).toBe('syncing done later');
    expect(deregister.steps[0].note).toContain(note);
    expect(states('keep')).toBe('due later');
  });

  it('names, and does not wait for, an Application that nothing will delete', () => {
    const { deregister, states } = plan({
      ...ephemeral,
      argoCd: argoCd([], { otherApplications: [app('shop', 'Healthy')] }),
    });
    expect(states('deregister')).toBe('done done due');
    expect(effect(deregister, 'Applications')).toMatch(
      /not waited for.*: shop/,
    );
  });

  it.each(['forbidden', 'not-installed'])(
    'is said to be unchecked where Argo CD is %s',
    argoCdUnread => {
      const { deregister, abandon, states } = plan({
        ...ephemeral,
        argoCdUnread,
      });
      expect(states('deregister')).toBe('done done due');
      expect(effect(deregister, 'Applications')).toMatch(/^Not checked/);
      expect(abandon).toBeUndefined();
    },
  );

  it('is abandoned only by choice, and only while Argo CD is seen not to reach the cluster', () => {
    const given = plan({ ...ephemeral, argoCd: dead });
    expect(given.mode).toBe('deregister');
    expect(given.states('abandon')).toBe('done done due');
    expect(effect(given.abandon, 'Workloads')).toContain(
      'nothing is uninstalled',
    );
    for (const argo of [
      { argoCd: stuck },
      { argoCd: { ...stuck, connection: 'unknown' } },
      { argoCd: dead, argoCdUnread: 'unreachable' },
    ]) {
      expect(plan({ ...ephemeral, ...argo }).states('abandon')).toBe(
        'syncing done later',
      );
    }
    // Somebody may still be waiting in that mode.
    expect(plan({ argoCd: argoCd([]) }).states('abandon')).toBe('done');
  });

  it('does not have an open pull request closed over an outage', () => {
    const { deregister } = plan({
      ...ephemeral,
      argoCdUnread: 'pending',
      pulls: [pull(4, 'deregister/remove-file')],
    });
    expect(deregister.findings).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('Do not merge') },
    ]);
  });

  it('is not waited for where the Secret stays', () => {
    const spec = { ...releasing, existingSecretRef: { name: 'theirs' } };
    const { deregister, states } = plan({
      git: spec,
      live: running(spec),
      book: released,
      argoCd: stuck,
    });
    expect(states('deregister')).toBe('done due');
    expect(effect(deregister, 'Applications')).toBeUndefined();
  });

  it.each([
    ['Vault', stuck, { deregister: 'syncing', abandon: 'syncing' }],
    ['Vault', dead, { deregister: 'syncing', abandon: 'done' }],
    [
      'Rancher',
      stuck,
      { deregister: 'syncing', abandon: 'syncing', destroy: 'syncing' },
    ],
    [
      'Rancher',
      dead,
      { deregister: 'syncing', abandon: 'done', destroy: 'done' },
    ],
  ])('holds a Cluster from %s alike: %#', (source, argo, expected) => {
    const rancher = { kubernetesVersion: 'v1.33.1+rke2r1' };
    const spec = {
      ...releasing,
      source,
      ...(source === 'Rancher' && { rancher }),
    };
    const { modes } = plan({
      git: spec,
      live: running(spec),
      book: released,
      profile: clusterProfile,
      argoCd: argo,
    });
    expect(
      Object.fromEntries(
        modes.slice(1).map(({ id, steps }) => [id, steps[0].state]),
      ),
    ).toEqual(expected);
  });
});
