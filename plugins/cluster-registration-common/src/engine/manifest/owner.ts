import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { formatPath } from '../findings/fieldPath';
import { OWNER_ANNOTATION } from './annotations';
import type { Manifest } from './types';

/** The full form of an owner's entity reference, or nothing if it is not one. */
export function normalizeOwner(owner: string): string | undefined {
  if (!/^(?:\w+:)?(?:[\w-]+\/)?\w[\w.-]*$/.test(owner)) {
    return undefined;
  }
  return stringifyEntityRef(parseEntityRef(owner, { defaultKind: 'group' }));
}

/** Where findings about the owner point. */
export const OWNER_PATH = formatPath([
  'metadata',
  'annotations',
  OWNER_ANNOTATION,
]);

export function ownerIn({ metadata }: Manifest): string | undefined {
  const written: unknown = metadata.annotations?.[OWNER_ANNOTATION];
  return typeof written === 'string'
    ? (normalizeOwner(written) ?? written)
    : undefined;
}
