import get from 'lodash/get';
import { parsePath } from '../findings/fieldPath';
import type { StatusInput } from './Evidence';

const MAX_LENGTH = 60;

function inWords(value: unknown): string {
  if (value === undefined || value === null) {
    return 'not set';
  }
  if (typeof value === 'object') {
    return Array.isArray(value) ? `a list of ${value.length}` : 'a map';
  }
  // The card loads this, and Lodash's truncate would add a kilobyte to it.
  const characters = [...String(value)];
  return characters.length > MAX_LENGTH
    ? `${characters.slice(0, MAX_LENGTH - 3).join('')}...`
    : characters.join('') || 'empty';
}

/**
 * A differing field, with what each side has there. Secrets are kept out of the
 * comparison only where the file has them. So what Git lacks, and what a list
 * or a map holds, is never spelled out.
 */
export function withBothValues(
  path: string,
  { desired, live }: Pick<StatusInput, 'desired' | 'live'>,
): string {
  const [wanted, actual]: unknown[] = [desired, live].map(side =>
    get(side, parsePath(path)),
  );
  const onlyLive = wanted === undefined || wanted === null;
  return `${path} (Git: ${inWords(wanted)}, cluster: ${onlyLive ? 'set' : inWords(actual)})`;
}
