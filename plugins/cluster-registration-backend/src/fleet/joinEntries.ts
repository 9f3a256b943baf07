import {
  type FleetEntry,
  type LiveResource,
  type Profile,
  isPartOfAnother,
  isServed,
  resolveWith,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, uniqBy } from 'lodash';
import { isGranted } from '../auth/access';
import type { Target } from '../registry/Target';

/** A live resource belongs to the target that has its file, else to one that grants its namespace. */
function attach(
  entries: FleetEntry[],
  live: LiveResource,
  { id: profile, type }: Pick<Profile, 'id' | 'type'>,
  candidates: Target[],
): void {
  const { name } = live.metadata;
  const namespace = type.sharedNamespace ? undefined : live.metadata.namespace;
  const entryIn = ({ config }: Target): FleetEntry => ({
    ref: { target: config.id, profile, namespace, name },
    proposals: [],
    live,
    ...(!isServed(live, type) && { unserved: true }),
  });
  const withFile = (entry: FleetEntry, { repository }: Target): FleetEntry => {
    const merged =
      entry.merged ??
      (isPartOfAnother(entry)
        ? undefined
        : repository.merged.presumedFile(entry.ref, live));
    return merged ? { ...entry, merged } : entry;
  };
  for (const [at, entry] of entries.entries()) {
    const target = candidates.find(
      ({ config }) => config.id === entry.ref.target,
    );
    if (target && entry.ref.namespace === namespace) {
      entries[at] = withFile({ ...entry, live }, target);
      return;
    }
  }
  const granting = candidates.find(({ config }) =>
    isGranted(config, namespace),
  );
  entries.push(
    candidates
      .map(target => withFile(entryIn(target), target))
      .find(({ merged }) => merged) ?? entryIn(granting ?? candidates[0]),
  );
}

/** Targets that sync to one cluster can each have a file for the same object. */
function markDuplicates(entries: FleetEntry[], candidates: Target[]): void {
  const inGit = entries.filter(
    ({ ref, merged }) =>
      merged && candidates.some(({ config }) => config.id === ref.target),
  );
  for (const namespace of new Set(inGit.map(({ ref }) => ref.namespace))) {
    const same = inGit.filter(({ ref }) => ref.namespace === namespace);
    // They may as well share the file.
    const distinct = uniqBy(same, ({ merged }) => merged!.url);
    if (distinct.length > 1) {
      const duplicates = distinct.flatMap(({ ref: { target }, merged }) =>
        (merged!.duplicates ?? [{ path: merged!.path, url: merged!.url }]).map(
          place => ({ ...place, target }),
        ),
      );
      same.forEach(entry => (entry.merged = { ...entry.merged!, duplicates }));
    }
  }
}

/** What a tool fills in is known from the live resource alone. */
function resolved(entry: FleetEntry, earlier: FleetEntry[]): FleetEntry {
  const { merged, proposals, live } = entry;
  if (!live || ![merged, ...proposals].some(each => each?.transformed)) {
    return entry;
  }
  const file = merged && resolveWith(merged, live);
  return {
    ...entry,
    proposals: proposals.map(proposal => resolveWith(proposal, live)),
    // Caches go by the manifest's identity, which a new status must not change.
    ...(file && {
      merged: earlier.find(old => isEqual(old.merged, file))?.merged ?? file,
    }),
  };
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
    const candidates = targets.filter(target => target.cluster === cluster);
    if (entries.length > 1) {
      markDuplicates(entries, candidates);
    }
    const served = cluster.served(profile);
    for (const live of served.named(name)) {
      attach(entries, live, { id: profile, type: served.type }, candidates);
    }
  }
  return entries
    .map(entry => resolved(entry, earlier))
    .map(entry => earlier.find(old => isEqual(old, entry)) ?? entry);
}
