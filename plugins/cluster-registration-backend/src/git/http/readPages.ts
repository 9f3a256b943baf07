export type Page<T> = {
  items: T[];
  /** The highest page that is known to exist, or may. */
  last: number;
};

/** A 304 vouches for the items alone, so a full page may have gained a successor. */
export function cachedPage<T>(
  items: T[],
  { page, size, last }: { page: number; size: number; last: number },
): Page<T> {
  return {
    items,
    last: Math.max(items.length === size ? page + 1 : page, last),
  };
}

/**
 * Reads a list that changes meanwhile. When an item leaves, the later ones
 * move toward the first page, so reading toward it skips none of them.
 * An item can come twice, its latest state last.
 */
export async function readPages<T>(
  readPage: (page: number) => Promise<Page<T>>,
): Promise<T[]> {
  let number = 1;
  let page = await readPage(number);
  while (page.last > number) {
    number = page.last;
    page = await readPage(number);
  }
  const items = [...page.items];
  while (--number > 0) {
    items.push(...(await readPage(number)).items);
  }
  return items;
}

/** Reads a list that only grows. */
export async function readUntilShort<T>(
  pageSize: number,
  readPage: (page: number) => Promise<T[]>,
): Promise<T[]> {
  const items: T[] = [];
  for (let page = 1; items.length === (page - 1) * pageSize; page++) {
    items.push(...(await readPage(page)));
  }
  return items;
}
