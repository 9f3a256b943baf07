import isEqual from 'lodash/isEqual';
import { type PathSegments, formatPath, isWithin } from '../findings/fieldPath';
import type { StatusRules } from '../profile/hooks/StatusRules';
import type { StatusInput } from './Evidence';

// Crossplane adds to it, whatever the kind.
const MACHINERY = 'spec.crossplane';

function fieldsOf(value: unknown): Map<string, unknown> | undefined {
  return value === undefined ||
    (typeof value === 'object' && !Array.isArray(value))
    ? new Map(Object.entries(value ?? {}))
    : undefined;
}

function compare(
  wanted: unknown,
  live: unknown,
  at: PathSegments,
  exact: boolean,
): PathSegments[] {
  if (Array.isArray(wanted) && Array.isArray(live)) {
    return wanted.length === live.length
      ? wanted.flatMap((item, index) =>
          compare(item, live[index], [...at, index], exact),
        )
      : [at];
  }
  const [ours, theirs] = [fieldsOf(wanted), fieldsOf(live)];
  if (!ours || !theirs) {
    // A controller that rewrites a spec drops its empty values, and fills in nulls.
    const rewritten =
      !exact &&
      (wanted === null ||
        (live === undefined && (!wanted || isEqual(wanted, []))));
    // The cluster's XRD may be newer than ours, and default a switch that we do not know.
    const switchedOff = wanted === undefined && live === false;
    return rewritten || switchedOff || isEqual(wanted, live) ? [] : [at];
  }
  const both = exact && formatPath(at) !== MACHINERY;
  const keys = new Set([...ours.keys(), ...(both ? theirs.keys() : [])]);
  return [...keys].flatMap(key =>
    compare(ours.get(key), theirs.get(key), [...at, key], both),
  );
}

/** The paths at which the live resource's spec is not what its file says. */
export function differingFields(
  { desired, live }: Pick<StatusInput, 'desired' | 'live'>,
  { exactSpec = false }: StatusRules,
): string[] {
  if (!desired || !live) {
    return [];
  }
  return compare(desired.spec, live.spec, ['spec'], exactSpec)
    .map(formatPath)
    .filter(path => !desired.ignored?.some(parent => isWithin(path, parent)));
}
