import type { TemplatedField } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { get, memoize } from 'lodash';
import { digestOf } from '../../digestOf';

/** Small enough for V8 to hold without a box, and too short to tell what was hashed. */
export function shortHash(value: unknown): number {
  return parseInt(digestOf(value ?? null).slice(0, 7), 16);
}

/** Tells whether an Application's hashes were made for these fields. */
export const signatureOf = memoize((fields: TemplatedField[]) =>
  shortHash(fields),
);
signatureOf.cache = new WeakMap();

/**
 * Lets us tell later whether an Application has a cluster's settings, without keeping
 * its values. The first is the signature of the fields.
 */
export function hashLines(spec: unknown, fields: TemplatedField[]): number[] {
  const hashes = fields.flatMap(({ path, lines }) => {
    // `{{-` takes away the space before it.
    const starts = lines.map(line => line.split(/\s*{{-|{{/)[0]);
    return String(get(spec, path) ?? '')
      .split('\n')
      .filter(line => starts.some(start => line.startsWith(start)))
      .map(line => shortHash([path, line]));
  });
  return [signatureOf(fields), ...hashes];
}
