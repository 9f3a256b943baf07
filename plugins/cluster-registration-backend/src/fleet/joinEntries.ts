import type {
  FleetEntry,
  LiveResource,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual } from 'lodash';
import type { TargetConfig } from '../config/readTargets';
import type { Target } from './FleetIndex';

/** A live resource belongs to the target that has its file, else to one that grants its namespace. */
function attach(
  entries: FleetEntry[],
  live: LiveResource,
  profile: string,
  candidates: TargetConfig[],
): void {
  const { name, namespace } = live.metadata;
  const inGit = entries.find(
    ({ ref }) =>
      ref.namespace === namespace &&
      candidates.some(({ id }) => id === ref.target),
  );
  if (inGit) {
    inGit.live = live;
    return;
  }
  const target =
    candidates.find(({ access }) =>
      access.some(rule => rule.namespaces.includes(namespace ?? '')),
    ) ?? candidates[0];
  entries.push({
    ref: { target: target.id, profile, namespace, name },
    proposals: [],
    live,
  });
}

/** What all sources hold under one name key. An entry that did not change stays the same object. */
export function joinEntries(
  key: string,
  targets: Target[],
  earlier: FleetEntry[],
): FleetEntry[] {
  const [profile, name] = key.split('/');
  const entries = targets.flatMap(({ repository }) =>
    repository.named(key).map(entry => ({ ...entry })),
  );
  for (const cluster of new Set(targets.map(target => target.cluster))) {
    const candidates = targets
      .filter(target => target.cluster === cluster)
      .map(({ config }) => config);
    for (const live of cluster.served(profile).named(name)) {
      attach(entries, live, profile, candidates);
    }
  }
  return entries.map(
    entry => earlier.find(old => isEqual(old, entry)) ?? entry,
  );
}
