import { groupBy, uniq } from 'lodash';
import type { Evidence } from './Evidence';
import { type Cluster, type Ledger, PREFIX } from './Ledger';
import { pathOf } from './requests';

/** Answers a sentence for each violation. */
type Check = (evidence: Evidence, ledger: Ledger) => string[];

const MAX_HEAP_GROWTH = 0.05;
const MIN_HEAP_SAMPLES = 6;

function merged({ clusters }: Ledger): Cluster[] {
  return [...clusters.values()].filter(({ state }) => state !== 'gone');
}

function compareNames(
  place: string,
  found: Iterable<string>,
  wanted: string[],
): string[] {
  const names = [...found].filter(name => name.includes(PREFIX));
  return [
    ...wanted
      .filter(name => !names.includes(name))
      .map(name => `${place} lacks ${name}.`),
    ...names
      .filter(name => !wanted.includes(name))
      .map(name => `${place} has ${name}, which it should not.`),
  ];
}

const noDuplicate: Check = ({ pulls }, { accepted, verdicts }) => [
  ...Object.entries(groupBy(accepted, 'claim')).flatMap(([claim, answers]) => {
    const numbers = uniq(answers.map(({ pull }) => `#${pull}`));
    return numbers.length > 1 ? `${claim} got ${numbers.join(' and ')}.` : [];
  }),
  // The reviewer sees one pull request for each claim. The portal has to close any other.
  ...pulls
    .filter(({ number, state }) => state !== 'closed' && !verdicts.has(number))
    .map(({ number, state, branch }) => `#${number} (${branch}) is ${state}.`),
];

const noLostCommit: Check = ({ pulls, files }, ledger) => [
  ...ledger.commits.flatMap(({ pull, sha, remark }) => {
    const found = pulls.find(({ number }) => number === pull);
    if (!found?.commits.includes(sha)) {
      return `#${pull} has lost the commit ${sha}.`;
    }
    return found.diff.includes(`+${remark}`)
      ? []
      : `#${pull} has undone the commit ${sha}.`;
  }),
  ...merged(ledger).flatMap(cluster =>
    [`round: ${cluster.round}`, ...cluster.remarks]
      .filter(line => !files.get(pathOf(cluster))?.includes(line))
      .map(line => `${pathOf(cluster)} lacks the merged line '${line}'.`),
  ),
];

const noAddressTwice: Check = (evidence, ledger) => {
  const { registrations, clusterbookClusters, clusterbook } = evidence;
  const names = merged(ledger).map(({ name }) => name);
  const claims = [...registrations, ...clusterbookClusters, ...clusterbook];
  return [
    ...Object.entries(groupBy(claims, ([, ip]) => ip)).flatMap(([ip, all]) => {
      const holders = uniq(all.map(([name]) => name));
      return all[0][1] && holders.length > 1
        ? `${holders.join(' and ')} hold ${ip}.`
        : [];
    }),
    ...Object.entries(groupBy(claims, ([name]) => name)).flatMap(
      ([name, all]) => {
        const addresses = uniq(all.map(([, ip]) => ip ?? 'none'));
        return addresses.length > 1
          ? `${name} has the addresses ${addresses.join(' and ')}.`
          : [];
      },
    ),
    ...compareNames('clusterbook', clusterbook.keys(), names),
  ];
};

const noLostEntity: Check = ({ entities }, ledger) => [
  ...compareNames('The catalog', entities, [
    ...merged(ledger).map(({ name }) => name),
    ...ledger.proposed,
  ]),
  ...[...ledger.entityUids]
    .filter(([, uids]) => uids.length > 1)
    .map(([name, uids]) => `${name} was lost meanwhile: ${uids.join(', ')}.`),
];

const allAccountedFor: Check = (evidence, ledger) => {
  const pulls = new Map(evidence.pulls.map(pull => [pull.number, pull]));
  const clusters = merged(ledger);
  return [
    ...ledger.accepted
      .filter(({ pull, trace }) => !pulls.get(pull)?.patches.includes(trace))
      .map(({ pull, claim }) => `#${pull} does not hold '${claim}'.`),
    ...[...ledger.verdicts]
      .filter(([pull, verdict]) => pulls.get(pull)?.state !== verdict)
      .map(([pull, verdict]) => `#${pull} should be ${verdict}.`),
    ...compareNames('main', evidence.files.keys(), clusters.map(pathOf)),
    ...compareNames(
      'The API server',
      evidence.registrations.keys(),
      clusters.map(({ name }) => name),
    ),
    ...uniq([...ledger.tasks, ...evidence.tasks.keys()]).flatMap(id => {
      const status = evidence.tasks.get(id) ?? 'missing';
      return ['completed', 'failed'].includes(status)
        ? []
        : `The task ${id} is ${status}.`;
    }),
  ];
};

/** The lowest heap of the first and of the last third of the samples: work in flight only adds to it. */
export function heapFloors(heaps: number[]): [early: number, late: number] {
  const third = Math.ceil(heaps.length / 3);
  return [Math.min(...heaps.slice(0, third)), Math.min(...heaps.slice(-third))];
}

const memoryLevel: Check = (_, { heaps }) => {
  if (heaps.length < MIN_HEAP_SAMPLES) {
    return [`There are only ${heaps.length} samples of the heap.`];
  }
  const [early, late] = heapFloors(heaps);
  const growth = late / early - 1;
  return growth > MAX_HEAP_GROWTH
    ? [`The heap grew by ${(growth * 100).toFixed(1)}%.`]
    : [];
};

const everyFaultFired: Check = (_, { faults }) =>
  [...faults]
    .filter(([, times]) => times === 0)
    .map(([fault]) => `Never fired: ${fault}.`);

/** The violations of each invariant, by its name. */
export function evaluate(
  evidence: Evidence,
  ledger: Ledger,
  operations: number,
): Record<string, string[]> {
  const { done, failures } = ledger;
  return {
    'no duplicate pull request': noDuplicate(evidence, ledger),
    'no lost commit': noLostCommit(evidence, ledger),
    'no address held twice': noAddressTwice(evidence, ledger),
    'no entity lost': noLostEntity(evidence, ledger),
    'every accepted request accounted for': allAccountedFor(evidence, ledger),
    'memory level': memoryLevel(evidence, ledger),
    'every kind of fault fired': everyFaultFired(evidence, ledger),
    'every operation succeeded': [
      ...failures,
      ...(done < operations ? [`Only ${done} of ${operations} did.`] : []),
    ],
  };
}
