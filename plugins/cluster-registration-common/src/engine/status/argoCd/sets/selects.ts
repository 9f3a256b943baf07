import type {
  ArgoCdCluster,
  LabelledComponent,
} from '../../../profile/hooks/ArgoCdCluster';
import type {
  ApplicationSet,
  ClusterGenerator,
  Requirement,
} from './ApplicationSet';

export type Selection = 'yes' | 'no' | 'maybe';

type Labelled = Pick<ArgoCdCluster, 'labels' | 'foreignPrefix'>;

export function meets(
  { operator, values }: Requirement,
  value: string | undefined,
): boolean {
  const listed = value !== undefined && values.includes(value);
  switch (operator) {
    case 'In':
      return listed;
    case 'NotIn':
      return !listed;
    case 'Exists':
      return value !== undefined;
    default:
      return operator === 'DoesNotExist' && value === undefined;
  }
}

export function selectorSelects(
  selector: Requirement[],
  { labels, foreignPrefix }: Labelled,
): Selection {
  let selection: Selection = 'yes';
  for (const requirement of selector) {
    const { key } = requirement;
    const isSet = Object.hasOwn(labels, key);
    if (
      !isSet &&
      foreignPrefix !== undefined &&
      key.startsWith(foreignPrefix)
    ) {
      selection = 'maybe';
    } else if (!meets(requirement, isSet ? labels[key] : undefined)) {
      return 'no';
    }
  }
  return selection;
}

function generatorSelects(
  { selector, optional }: ClusterGenerator,
  cluster: Labelled,
): Selection {
  const selection = selectorSelects(selector, cluster);
  return optional && selection === 'yes' ? 'maybe' : selection;
}

/** Whether a set makes an Application for a cluster with these labels. */
export function selects(set: ApplicationSet, cluster: Labelled): Selection {
  const all = set.generators.map(each => generatorSelects(each, cluster));
  return all.includes('yes') ? 'yes' : (all.find(s => s !== 'no') ?? 'no');
}

/** The components that a set installs: those that name it, and those whose label it takes when on, and not when off. */
export function componentsOf<Component extends LabelledComponent>(
  { generators, metadata }: ApplicationSet,
  components: readonly Component[],
): Component[] {
  const requirements = generators.flatMap(({ selector }) => selector);
  return components.filter(
    ({ label, values = { on: 'true', off: 'false' }, applicationSets }) =>
      applicationSets?.includes(metadata.name) ||
      requirements.some(
        each =>
          each.key === label &&
          meets(each, values.on) &&
          !meets(each, values.off),
      ),
  );
}
