import {
  type ApplicationStatus,
  worstOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Trouble } from '../../indexes/argoCd/Application';
import type { ApplicationNode } from '../../indexes/argoCd/ApplicationGraph';

/** The worst that is wrong in a tree, and in which Application. */
export type Concern = Trouble & { application?: string };

export type DescribedTree = { status: ApplicationStatus; concern?: Concern };

export type TreeOptions = {
  /** Argo CD's web address. */
  url?: string;
  /** Whether to include children on other clusters. A component's were made for this one. */
  whole: boolean;
  /** What stands in for an Application's own trouble. */
  overrule(node: ApplicationNode): Trouble | undefined;
};

const ABSENT: Trouble = {
  state: 'Missing',
  cause: 'missing',
  message: 'Its parent lists it, but it does not exist.',
};

export function worstConcern(
  all: (Concern | undefined)[],
): Concern | undefined {
  const [first, ...others] = all.filter(each => each !== undefined);
  return first && worstOf([first, ...others]);
}

export function flatten(nodes: ApplicationNode[]): ApplicationNode[] {
  return nodes.flatMap(node => [node, ...flatten(node.children)]);
}

/** A parent is as bad as its worst child, although Argo CD calls it Healthy. */
export function describeTree(
  node: ApplicationNode,
  options: TreeOptions,
): DescribedTree {
  const { key, application } = node;
  const [namespace, name] = key.split('/');
  const trouble = application
    ? (options.overrule(node) ?? application.trouble)
    : ABSENT;
  const own = trouble && { ...trouble, application: name };
  const children = node.children
    .filter(({ elsewhere }) => options.whole || !elsewhere)
    .map(each => describeTree(each, options));
  // The children of a parent that is behind show the last state too.
  const concern = own?.behind
    ? own
    : worstConcern([own, ...children.map(each => each.concern)]);
  return {
    concern,
    status: {
      name,
      namespace,
      state: application?.deleting ? 'Removing' : (concern?.state ?? 'Healthy'),
      version: application?.version,
      message: concern?.message,
      url: application && options.url && `${options.url}/applications/${key}`,
      children: children.map(({ status }) => status),
    },
  };
}
