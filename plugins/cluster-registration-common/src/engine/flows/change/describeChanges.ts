import type { JsonValue } from '@backstage/types';
import { isInexact } from '../../manifest/checkNumbers';
import type { FieldChange } from '../../manifest/fields';
import type { PlannedChange } from './types';

export const OUTCOME_WORDS: Record<PlannedChange['outcome'], string> = {
  changed: 'changed',
  later: 'in a later wave',
  proposed: 'already proposed',
  'already-so': 'already so',
  refused: 'refused',
};

/** A file may hold a number that has lost its last digits by the time it is shown. */
const markRounded = (_key: string, value: unknown): unknown =>
  isInexact(value) ? `about ${value}` : value;

export function formatValue(value: JsonValue | undefined): string {
  return value === undefined || value === null
    ? 'not set'
    : JSON.stringify(value, markRounded);
}

export function formatChange({ path, from, to }: FieldChange): string {
  return `${path}: ${formatValue(from)} → ${formatValue(to)}`;
}

/** Such as "3 changed, 1 already so". */
export function countOutcomes(items: Pick<PlannedChange, 'outcome'>[]): string {
  return Object.entries(OUTCOME_WORDS)
    .flatMap(([outcome, words]) => {
      const count = items.filter(item => item.outcome === outcome).length;
      return count ? `${count} ${words}` : [];
    })
    .join(', ');
}

/** Says each thing once, with the names of the resources that it holds for. */
export function gather<Item extends Pick<PlannedChange, 'ref'>, Value>(
  items: Item[],
  valuesOf: (item: Item) => Value[],
): { value: Value; names: string[] }[] {
  const groups = new Map<string, { value: Value; names: string[] }>();
  for (const item of items) {
    for (const value of valuesOf(item)) {
      const key = JSON.stringify(value);
      const group = groups.get(key) ?? { value, names: [] };
      groups.set(key, group);
      group.names.push(item.ref.name);
    }
  }
  return [...groups.values()];
}
