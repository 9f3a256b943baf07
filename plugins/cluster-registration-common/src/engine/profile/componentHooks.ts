import differenceBy from 'lodash/differenceBy';
import type {
  Catalogue,
  PlatformComponent,
  WithComponents,
} from '../components/Catalogue';
import { switchPath } from '../components/labels';
import { formatPath } from '../findings/fieldPath';
import type { Consequence } from './hooks/Consequence';
import type { Description } from './hooks/Description';
import type { FleetComponent } from './hooks/Traits';

const FATES = {
  deleted: {
    severity: 'destructive',
    code: 'workloads-deleted',
    text: (tool: string) => `${tool} deletes its workloads from the cluster`,
  },
  'left-running': {
    severity: 'warning',
    code: 'workloads-left',
    text: () =>
      'its workloads are left running, and nothing updates or repairs them any more',
  },
  unknown: {
    severity: 'destructive',
    code: 'workloads-deleted',
    text: (tool: string) =>
      `${tool} may delete its workloads. The catalogue does not say`,
  },
} as const;

/** @param then - when it takes effect, as the start of a clause */
export function switchedComponents(
  profile: WithComponents,
  before: readonly PlatformComponent[],
  after: readonly PlatformComponent[],
  then = '',
  tool = 'Argo CD',
): Consequence[] {
  const at = (
    each: PlatformComponent,
  ): { path: string; component: string } => ({
    path: formatPath(switchPath(profile, each)),
    component: each.id,
  });
  return [
    ...differenceBy(before, after, 'id').map(each => {
      const { text, ...fate } = FATES[each.whenSwitchedOff];
      const message = `${each.title} is switched off: ${then}${text(tool)}.`;
      return { ...fate, ...at(each), message };
    }),
    ...differenceBy(after, before, 'id').map(each => ({
      severity: 'info' as const,
      code: 'installed',
      ...at(each),
      message: `${each.title} is switched on: ${then}${tool} installs it.`,
    })),
  ];
}

// Ten thousand rows share these objects.
const shared = new WeakMap<PlatformComponent, FleetComponent>();

export function fleetComponents(
  { groups }: Catalogue,
  enabled: readonly PlatformComponent[],
): FleetComponent[] {
  return enabled.map(component => {
    const { id, title, group } = component;
    const listed = shared.get(component) ?? {
      id,
      title,
      group: groups.find(each => each.id === group)?.title ?? group,
    };
    shared.set(component, listed);
    return listed;
  });
}

export function componentFeatures(
  { groups }: Catalogue,
  enabled: readonly PlatformComponent[],
): Description['features'] {
  return groups
    .map(({ id, title }) => ({
      group: title,
      items: enabled
        .filter(({ group }) => group === id)
        .map(each => (each.retired ? `${each.title} (retired)` : each.title)),
    }))
    .filter(({ items }) => items.length > 0);
}
