import { evaluate } from './invariants';
import { Ledger } from './Ledger';

const PATH = 'clusters/team/soak-a.yaml';
const ADDED = '+round: one\n+# Looked at\n';

/** One merged cluster with a person's commit, and one proposed. */
function soundRun() {
  const ledger = new Ledger();
  ledger.operations.set('create', 10);
  ledger.faults.set('Gitea: killed', 1);
  ledger.accepted.push({ pull: 1, claim: 'create a', trace: 'round: one' });
  ledger.verdicts.set(1, 'merged');
  ledger.clusters.set('soak-a', {
    name: 'soak-a',
    namespace: 'team',
    state: 'merged',
    round: 'one',
    remarks: ['# Looked at'],
  });
  ledger.proposed.add('soak-b');
  ledger.commits.push({ pull: 1, sha: 'c0ffee', remark: '# Looked at' });
  ledger.tasks.add('t1');
  ledger.entityUids.set('soak-a', ['uid']);
  // A busy moment is no leak.
  ledger.heaps.push(100, 101, 100, 102, 130, 101);
  const pull = {
    number: 1,
    state: 'merged',
    branch: 'cluster/soak-a',
    commits: ['c0ffee'],
    patches: ADDED,
    diff: ADDED,
  };
  const addresses = () => new Map([['soak-a', '10.0.0.5']]);
  const evidence = {
    pulls: [pull, { ...pull, number: 2, state: 'closed' }],
    files: new Map([[PATH, ADDED]]),
    registrations: addresses(),
    clusterbookClusters: addresses(),
    clusterbook: addresses(),
    entities: new Set(['soak-a', 'soak-b', 'from-before']),
    tasks: new Map([['t1', 'completed']]),
  };
  return { ledger, evidence, pull };
}

const violated = ({ evidence, ledger }) =>
  Object.entries(evaluate(evidence, ledger, 10))
    .filter(([, violations]) => violations.length)
    .map(([invariant]) => invariant);

it('finds nothing in a sound run', () => {
  expect(violated(soundRun())).toEqual([]);
});

describe.each(
  Object.entries({
    'no duplicate pull request': {
      'one left open': ({ evidence }) => (evidence.pulls[1].state = 'open'),
      'two answers to one request': ({ ledger }) =>
        ledger.accepted.push({ ...ledger.accepted[0], pull: 2 }),
    },
    'no lost commit': {
      'a forced push': ({ pull }) => (pull.commits = ['other']),
      'a file written over': ({ pull }) => (pull.diff = '+round: one'),
      'a remark lost later': ({ evidence }) =>
        evidence.files.set(PATH, 'round: one'),
      'a change reverted': ({ evidence }) =>
        evidence.files.set(PATH, 'round: zero\n# Looked at'),
    },
    'no address held twice': {
      'two holders': ({ evidence }) =>
        evidence.clusterbookClusters.set('other', '10.0.0.5'),
      'two addresses': ({ evidence }) =>
        evidence.clusterbook.set('soak-a', '10.0.0.6'),
      'one not released': ({ evidence }) =>
        evidence.clusterbook.set('soak-gone', '10.0.0.6'),
    },
    'no entity lost': {
      'a merged one': ({ evidence }) => evidence.entities.delete('soak-a'),
      'a proposed one': ({ evidence }) => evidence.entities.delete('soak-b'),
      'one too many': ({ evidence }) => evidence.entities.add('soak-gone'),
      'one that came back': ({ ledger }) =>
        ledger.entityUids.set('soak-a', ['uid', 'none', 'new']),
    },
    'every accepted request accounted for': {
      'other content': ({ pull }) => (pull.patches = '+round: two'),
      'a closed pull request': ({ pull }) => (pull.state = 'closed'),
      'a stray file': ({ evidence }) => evidence.files.set('soak-c.yaml', ''),
      'no resource': ({ evidence }) => evidence.registrations.clear(),
      'a task that hangs': ({ evidence }) =>
        evidence.tasks.set('t2', 'processing'),
      'a task that vanished': ({ evidence }) => evidence.tasks.clear(),
    },
    'memory level': {
      'a leak': ({ ledger }) => ledger.heaps.splice(4, 2, 106, 108),
      'too few samples': ({ ledger }) => ledger.heaps.pop(),
    },
    'every kind of fault fired': {
      'one did not': ({ ledger }) => ledger.faults.set('Gitea: 429', 0),
    },
    'every operation succeeded': {
      'too few': ({ ledger }) => ledger.operations.set('create', 9),
      'a client gave up': ({ ledger }) => ledger.failures.push('Stuck.'),
    },
  }),
)('%s', (invariant, cases) => {
  it.each(Object.entries(cases))('fails for %s', (_, spoil) => {
    const run = soundRun();
    spoil(run);
    expect(violated(run)).toEqual([invariant]);
  });
});
