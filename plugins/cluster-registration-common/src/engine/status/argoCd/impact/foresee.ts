import get from 'lodash/get';
import isEqual from 'lodash/isEqual';
import pick from 'lodash/pick';
import { switchPath } from '../../../components/labels';
import { formatPath } from '../../../findings/fieldPath';
import type { LiveResource } from '../../../manifest/types';
import type {
  ArgoCdCluster,
  ArgoCdHook,
} from '../../../profile/hooks/ArgoCdCluster';
import type { ProfileContext } from '../../../profile/hooks/ProfileContext';
import type { Profile } from '../../../profile/Profile';
import type { ApplicationSet } from '../sets/ApplicationSet';
import { UNKNOWN } from '../sets/renderTemplate';
import { componentsOf } from '../sets/selects';
import type { ArgoCdUnread } from '../types';
import type { Switch } from './impactConsequences';
import { type ImpactInput, impactOf } from './impactOf';
import type { Impact } from './types';

/** What is known of the Argo CD that holds a cluster's Secret. */
export type ArgoCdView = Pick<ImpactInput, 'existing'> & {
  /** Absent if they were never read. */
  sets?: readonly ApplicationSet[];
  unread?: ArgoCdUnread;
};

/** A resource that is new has no `before`, and one that goes has no `after`. Both have their defaults. */
export type ResourceVersions = { before?: LiveResource; after?: LiveResource };

export type Foreseen = {
  impact: Impact;
  /** Absent if the sets are not known. */
  switches?: Switch[];
  /** Whether the Secret's labels and annotations stay as they are. */
  unchanged: boolean;
};

const SECRET = ['labels', 'annotations', 'pendingLabels'] as const;

/** A component can also go with its umbrella, or with an environment's label, and nobody asked for that. */
function fieldOf(
  id: string,
  { before, after }: ResourceVersions,
  profile: Profile,
): Pick<Switch, 'path' | 'asked'> {
  const { catalogue, labels = [] } = profile.components ?? {};
  const component = catalogue?.components.find(each => each.id === id);
  if (!component) {
    return { path: '', asked: true };
  }
  const path = switchPath(profile, component);
  return {
    path: formatPath(path),
    asked: [path, [...labels, component.label]].some(
      each => get(before, each) !== get(after, each),
    ),
  };
}

/** The impact of a resource's creation, change or removal, by its profile's hook. */
export function foresee(
  versions: ResourceVersions,
  profile: Profile & { argoCd: ArgoCdHook },
  context: ProfileContext,
  viewOf: (name: string, cluster: ArgoCdCluster) => ArgoCdView,
): Foreseen {
  const [before, after] = [versions.before, versions.after].map(
    version => version && profile.argoCd.cluster(version, context),
  );
  const cluster = (before ?? after)!;
  const { name } = (versions.before ?? versions.after)!.metadata;
  const { sets, existing, unread } = viewOf(name, cluster);
  const bare = cluster.enriches
    ? { labels: {}, annotations: {}, foreignPrefix: '' }
    : undefined;
  const impact = impactOf({
    // Argo CD's name for such a cluster is inside its Secret.
    name: cluster.enriches && !cluster.identified ? UNKNOWN : name,
    sets: sets ?? [],
    before: before ?? bare,
    after: after ?? bare,
    // Until it exists, a cluster of that name is somebody else's.
    existing: before && existing,
  });
  const [was, will] = [before, after].map(each => new Set(each?.enabled));
  const switches = (known: readonly ApplicationSet[]): Switch[] =>
    profile.argoCd.components
      .filter(({ id }) => was.has(id) !== will.has(id))
      .map(component => ({
        component,
        on: will.has(component.id),
        ...fieldOf(component.id, versions, profile),
        sets: known
          .filter(set => componentsOf(set, [component]).length)
          .map(({ metadata }) => metadata.name),
      }));
  return {
    impact: { ...impact, ...(unread && { unread }) },
    switches: sets && before && after && switches(sets),
    unchanged: isEqual(pick(before, SECRET), pick(after, SECRET)),
  };
}
