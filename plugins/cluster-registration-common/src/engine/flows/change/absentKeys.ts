import type { JsonObject } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import { formatPath } from '../../findings/fieldPath';
import { suggest, warningAt } from '../../findings/findings';
import { objectOf } from '../../manifest/json';
import type { Manifest } from '../../manifest/types';
import { fieldsOfPatch, valueAt } from '../../manifest/fields';

// Each is compared with every key that the file has.
const MAX_REPORTED = 20;

/** In a key as short as env, two swapped letters are too much for `suggest`. */
function suggestKey(key: string, keys: string[]): string {
  const letters = (text: string): string => [...text].sort().join('');
  const swapped = keys.find(each => letters(each) === letters(key));
  return suggest(swapped ?? key, keys);
}

/** No schema knows the keys of labels and annotations, so removing a misspelt one would pass in silence. */
export function absentKeys(manifest: Manifest, patch: JsonObject): Finding[] {
  return fieldsOfPatch(patch)
    .filter(
      ({ segments, value }) =>
        value === null &&
        ['labels', 'annotations'].includes(String(segments.at(-2))) &&
        valueAt(manifest, segments) === undefined,
    )
    .slice(0, MAX_REPORTED)
    .map(({ segments }) => {
      const keys = Object.keys(
        objectOf(valueAt(manifest, segments.slice(0, -1))),
      );
      return warningAt(
        formatPath(segments),
        'no-such-key',
        'The file has no such key.',
        keys.length ? suggestKey(String(segments.at(-1)), keys) : undefined,
      );
    });
}
