import {
  type ApplicationSet,
  type ArgoCdCluster,
  type ArgoCdView,
  type ExistingApplication,
  type WorkloadFate,
  joinFates,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ApplicationNode } from '../../indexes/argoCd/ApplicationGraph';
import type { ArgoCdIndex } from '../../indexes/argoCd/ArgoCdIndex';

/** A parent takes its children along, and each child's own finalizer decides the rest. */
function workloadsOf({
  application,
  children,
  onCluster,
  set,
}: ApplicationNode): WorkloadFate {
  if (!application) {
    return 'unknown';
  }
  if (!application.cascades) {
    return 'left';
  }
  if (children.length) {
    return joinFates([
      ...children.map(workloadsOf),
      ...(onCluster ? ['deleted' as const] : []),
    ]);
  }
  // Until it has been compared, a parent lists no children.
  return set && !onCluster && !application.compared ? 'unknown' : 'deleted';
}

/** One that deploys elsewhere may be another team's, and is not named. */
function dependentsOf({ application, children }: ApplicationNode): string[] {
  return (application?.cascades ? children : []).flatMap(child =>
    child.application && !child.elsewhere
      ? [child.application.metadata.name, ...dependentsOf(child)]
      : [],
  );
}

function existingIn(trees: ApplicationNode[]): ArgoCdView['existing'] {
  const existing = new Map<ApplicationSet, ExistingApplication[]>();
  for (const tree of trees) {
    const { set, application } = tree;
    if (set && application && !application.deleting) {
      existing.set(set, [
        ...(existing.get(set) ?? []),
        {
          name: application.metadata.name,
          workloads: workloadsOf(tree),
          dependents: dependentsOf(tree),
        },
      ]);
    }
  }
  return existing;
}

/** What an impact may go by. Applications count only for a cluster that is known to be the resource's own. */
export function argoCdViewOf(
  index: ArgoCdIndex,
  name: string,
  { namespace, identified }: Pick<ArgoCdCluster, 'namespace' | 'identified'>,
): ArgoCdView {
  const { unread, wasRead, namespaces, sets } = index;
  if (!namespaces.includes(namespace)) {
    return { unread: 'not-installed' };
  }
  return wasRead
    ? {
        sets,
        unread,
        existing:
          identified && !index.contested.has(name)
            ? existingIn(index.treesOf(name))
            : undefined,
      }
    : { unread };
}
