import {
  type Schema,
  formatPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import partition from 'lodash/partition';
import sortBy from 'lodash/sortBy';
import type { SchemaFieldProps } from './fieldOf';
import { armsOf, isGroup, neededKeys } from './shapes';

type Place = Pick<SchemaFieldProps, 'schema' | 'path' | 'omit' | 'inputs'>;

function childOf(place: Place, key: string): Place {
  const schema = place.schema.properties?.[key] ?? {};
  return { ...place, schema, path: [...place.path, key] };
}

function holdsOmitted({ path, omit = [] }: Place): boolean {
  return omit.some(each => each.startsWith(`${formatPath(path)}.`));
}

/** The fields that are not asked for elsewhere, wholly or piece by piece. */
export function keysToAsk(place: Place): string[] {
  return Object.keys(place.schema.properties ?? {}).filter(key => {
    const child = childOf(place, key);
    return (
      !place.omit?.includes(formatPath(child.path)) &&
      !(holdsOmitted(child) && keysToAsk(child).length === 0)
    );
  });
}

/** A group that was partly asked for above comes first only for what it still needs. */
function comesFirst(place: Place, key: string): boolean {
  const child = childOf(place, key);
  return holdsOmitted(child)
    ? keysToAsk(child).some(inner => comesFirst(child, inner))
    : neededKeys(place.schema).includes(key) &&
        place.inputs.inherited?.[formatPath(child.path)] === undefined;
}

function sizeRank(schema: Schema): number {
  if (isGroup(schema)) {
    return 2;
  }
  return schema.type === 'array' || schema.type === 'object' ? 1 : 0;
}

/** An object's fields outside its union: those that need an answer, and the rest. Each has its plain ones first. */
export function arrangeFields(place: Place): [first: string[], rest: string[]] {
  const inUnion = armsOf(place.schema).flat();
  const keys = sortBy(
    keysToAsk(place).filter(key => !inUnion.includes(key)),
    key => sizeRank(childOf(place, key).schema),
    // Generated schemas are alphabetical, but these say what the others are about.
    key => !['name', 'enabled'].includes(key),
  );
  return partition(keys, key => comesFirst(place, key));
}
