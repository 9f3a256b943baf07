import type { JsonValue } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { parsePath } from '../findings/fieldPath';
import { childOf } from '../manifest/json';
import type { LiveResource } from '../manifest/types';
import type { Applied } from './asApplied';
import { placeholdersIn } from './placeholdersIn';
import { withValuesFrom } from './withValuesFrom';

/** Fills a file's unknown fields in from the resource that was made of it. */
export function resolveWith<File extends Applied>(
  file: File,
  live: LiveResource,
): File {
  const { manifest, transformed } = file;
  if (!transformed?.unknown.length) {
    return file;
  }
  const valueIn = (root: JsonValue, path: string): JsonValue | undefined =>
    parsePath(path).reduce<JsonValue | undefined>(childOf, root);
  // What arrived as it is written is plain text: no tool substitutes here.
  const literal = new Set(
    placeholdersIn(manifest)
      .map(({ path }) => path)
      .filter(path => isEqual(valueIn(manifest, path), valueIn(live, path))),
  );
  const unknown = transformed.unknown.filter(({ path }) => !literal.has(path));
  return {
    ...file,
    manifest: withValuesFrom(manifest, unknown, live),
    transformed: { ...transformed, unknown, resolved: true },
  };
}
