import groupBy from 'lodash/groupBy';
import type {
  ApplicationSet,
  GeneratorNode,
  Requirement,
} from '../status/argoCd/sets/ApplicationSet';
import { meets } from '../status/argoCd/sets/selects';

/** A set, with what only its files can tell. */
export type PlatformSet = ApplicationSet & {
  /** The name of the folder that it is in. */
  folder?: string;
  /** What becomes of the workloads of its Applications' children, when those are deleted. */
  children?: ApplicationSet['workloads'];
};

/** All that one generator asks of one label. */
export type Condition = {
  label: string;
  /** The values that it names. */
  values: string[];
  accepts(value: string | undefined): boolean;
};

/** One way in which a set selects a cluster: one of its top-level generators. */
export type Route = {
  set: PlatformSet;
  name: string;
  conditions: Condition[];
  /** What else decides, and cannot be worked out here. */
  undecided: string[];
};

type Asked = { clusters: boolean; labels: Requirement[]; undecided: string[] };

const LABEL_PARAMETER = /^metadata\.labels\./;

function askedBy(node: GeneratorNode): Asked {
  const asked: Asked = { clusters: false, labels: [], undecided: [] };
  if (node.type === 'clusters') {
    asked.clusters = true;
    asked.labels.push(...node.selector);
  } else if (node.type === 'external') {
    asked.undecided.push(`its ${node.name} generator`);
  } else if (node.type !== 'list') {
    // The later generators of a merge only replace values.
    const parts = node.type === 'merge' ? node.parts.slice(0, 1) : node.parts;
    for (const part of parts.map(askedBy)) {
      asked.clusters ||= part.clusters;
      asked.labels.push(...part.labels);
      asked.undecided.push(...part.undecided);
    }
  }
  for (const each of asked.clusters ? node.filter : []) {
    if (LABEL_PARAMETER.test(each.key)) {
      asked.labels.push({
        ...each,
        key: each.key.replace(LABEL_PARAMETER, ''),
      });
    } else {
      asked.undecided.push(`its selector on the parameter ${each.key}`);
    }
  }
  return asked;
}

const isComputed = ({ key, values }: Requirement): boolean =>
  [key, ...values].some(each => each.includes('{{'));

/** A set that selects no clusters has none. */
export function routesOf(set: PlatformSet): Route[] {
  return set.generation.roots
    .map(({ node }) => askedBy(node))
    .filter(({ clusters }) => clusters)
    .map(({ labels, undecided }) => ({
      set,
      name: set.metadata.name,
      conditions: Object.entries(
        groupBy(
          labels.filter(each => !isComputed(each)),
          'key',
        ),
      ).map(([label, all]) => ({
        label,
        values: [...new Set(all.flatMap(({ values }) => values))].filter(
          Boolean,
        ),
        accepts: value => all.every(each => meets(each, value)),
      })),
      undecided: [
        ...undecided,
        ...labels
          .filter(isComputed)
          .map(({ key }) => `its computed selector on ${key}`),
      ],
    }));
}

export function conditionOn(
  route: Route,
  label: string,
): Condition | undefined {
  return route.conditions.find(each => each.label === label);
}

/** Whether a cluster must have the label. */
export function isDemanded({ accepts }: Condition): boolean {
  return !accepts(undefined);
}
