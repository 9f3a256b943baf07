import { errorsOf, related, target } from '../../../__testUtils__/requests';
import { rancherClusterProfile as profile } from '../../../kinds/rancher/rancherClusterProfile';
import { draftChange } from './draftChange';
import { seenIn } from './otherEdits';
import { planChange } from './planChange';
import { applyChange } from './resolveItems';

const POOLS = 'spec.machinePools';
const main = { name: 'main', quantity: 3 };
const workers = { name: 'workers', role: 'Worker', quantity: 2 };
const pools = machinePools => ({ spec: { machinePools } });

function subjectWith(machinePools) {
  const metadata = {
    name: 'edge-1',
    namespace: 'team-payments',
    annotations: { 'backstage.io/owner': 'group:default/payments' },
  };
  const manifest = {
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'RancherCluster',
    metadata,
    spec: { kubernetesVersion: 'v1.31.4+rke2r1', machinePools },
  };
  const ref = { target: 'fleet', profile: profile.id, ...metadata };
  return { ref, manifest, live: manifest, owners: ['group:default/payments'] };
}

const draft = (inGit, edits) =>
  draftChange(subjectWith(inGit), pools(edits), { profile, target, related });

const plan = (inGit, edits, more) =>
  planChange(draft(inGit, edits), {
    subject: subjectWith(inGit),
    schema: profile.schema,
    patch: pools(edits),
    proposals: [],
    hasSameIntent: () => false,
    status: () => ({ summary: { phase: 'Ready', label: 'Ready' } }),
    ...more,
  });

const codes = ({ findings }) => findings.map(({ code }) => code);

it('changes, adds and removes items by their keys', () => {
  const gpu = { name: 'gpu', role: 'Worker' };
  const result = draft([workers, main], {
    main: { quantity: 5 },
    workers: null,
    gpu,
  });
  expect(errorsOf(result)).toEqual([]);
  expect(result.patch).toEqual(pools([{ ...main, quantity: 5 }, gpu]));
  expect(result.changes).toEqual([
    { path: `${POOLS}.workers`, from: expect.objectContaining(workers) },
    { path: `${POOLS}.main.quantity`, from: 3, to: 5 },
    { path: `${POOLS}.gpu`, to: expect.objectContaining(gpu) },
  ]);
  expect(result.consequences).toContainEqual(
    expect.objectContaining({ severity: 'destructive' }),
  );
});

it('replaces a list that is given whole', () => {
  const result = draft([main, workers], [main]);
  expect(result.patch).toEqual(pools([main]));
  expect(result.changes.map(({ path }) => path)).toEqual([POOLS]);
});

it.each([
  [{ wrokers: { quantity: 5 } }, 'error', 'no-such-item'],
  [{ wrokers: null }, 'warning', 'no-such-item'],
  [{ workers: { name: 'other' } }, 'error', 'fixed-field'],
  [{ workers: 5 }, 'error', 'wrong-type'],
])('changes nothing for %j', (edits, severity, code) => {
  expect(draft([main, workers], edits)).toMatchObject({
    changes: [],
    findings: expect.arrayContaining([
      expect.objectContaining({ severity, code }),
    ]),
  });
});

it('leaves an item’s unknown field alone, and refuses a new one', () => {
  const inGit = [main, { ...workers, taints: ['gpu'] }];
  expect(errorsOf(draft(inGit, { workers: { cpus: 8 } }))).toEqual([]);
  expect(errorsOf(draft(inGit, { workers: { cpu: 8 } }))).toHaveLength(1);
});

it('does not guess between two items of one key', () => {
  expect(codes(draft([main, main], { main: null }))).toContain('cannot-edit');
});

describe('beside other people', () => {
  const mine = { main: { quantity: 5 } };
  const seen = seenIn(draft([main, workers], mine).changes);

  it('keeps their edit of another item, and is refused over the same field', () => {
    const other = [main, { ...workers, quantity: 9 }];
    expect(plan(other, mine, { seen }).outcome).toBe('changed');
    const same = [{ ...main, quantity: 1 }, workers];
    expect(codes(plan(same, mine, { seen }))).toContain('moved-on');
  });

  it('does not remove an item that they have edited since', () => {
    const gone = { workers: null };
    const before = seenIn(draft([main, workers], gone).changes);
    expect(
      codes(plan([main, { ...workers, cpus: 8 }], gone, { seen: before })),
    ).toContain('moved-on');
  });

  it.each([
    [[main, { ...workers, quantity: 9 }], 'changed'],
    [[{ ...main, quantity: 1 }, workers], 'refused'],
  ])('with an open pull request for %j is %s', (theirs, outcome) => {
    const proposals = [{ url: 'u', manifest: subjectWith(theirs).manifest }];
    expect(plan([main, workers], mine, { proposals }).outcome).toBe(outcome);
  });

  it('waits until the item runs so', () => {
    const merged = [{ ...main, quantity: 5 }];
    const { manifest: live } = subjectWith([main]);
    const subject = { ...subjectWith(merged), live };
    expect(plan(merged, mine, { subject }).rollout.state).toBe('waiting');
    expect(plan(merged, mine).rollout.state).toBe('ready');
  });
});

it('follows several keys, their defaults, and lists inside items', () => {
  const listOf = (keys, properties) => ({
    type: 'array',
    'x-kubernetes-list-map-keys': keys,
    items: { properties },
  });
  const ports = listOf(['port', 'protocol'], {
    protocol: { default: 'TCP' },
    hosts: listOf(['name'], {}),
  });
  const hosts = [{ name: 'a' }, { name: 'b' }];
  const udp = { port: 53, protocol: 'UDP', hosts };
  expect(
    applyChange(
      { ports: [udp, { port: 53, hosts }] },
      { ports: { '53,TCP': { hosts: { a: null } } } },
      { properties: { ports } },
    ),
  ).toEqual({ ports: [udp, { port: 53, hosts: [{ name: 'b' }] }] });
});
