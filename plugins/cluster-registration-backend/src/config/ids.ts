import type { Config } from '@backstage/config';

/** Ids stand in annotations, URLs and branch names. */
export function readId(config: Config, key: string): string {
  const id = config.getString('id');
  if (!/^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/.test(id)) {
    throw new Error(
      `The id '${id}' in ${key} may hold only lowercase letters, digits and hyphens.`,
    );
  }
  return id;
}

export function requireUniqueIds<T extends { id: string }>(
  items: T[],
  key: string,
): T[] {
  const duplicate = items.find(
    (item, index) => items.findIndex(({ id }) => id === item.id) !== index,
  );
  if (duplicate) {
    throw new Error(`The id '${duplicate.id}' appears twice in ${key}.`);
  }
  return items;
}
