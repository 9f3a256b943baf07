import get from 'lodash/get';
import { parsePath } from '../findings/fieldPath';

/** A list of plain values reads as one text. */
export function scalarAt(
  root: object | undefined,
  path: string,
): string | number | boolean | undefined {
  const value: unknown = get(root, parsePath(path));
  if (Array.isArray(value) && value.every(item => typeof item !== 'object')) {
    return value.join(', ') || undefined;
  }
  return value === '' || typeof value === 'object'
    ? undefined
    : (value as string | number | boolean | undefined);
}

export function fillIn(text: string, root: object): string {
  return text.replace(/{([\w.[\]]+)}/g, (_, path) =>
    String(scalarAt(root, path) ?? 'unknown'),
  );
}
