import uniq from 'lodash/uniq';
import { errorAt, quote, suggest } from '../../findings/findings';
import type { ServedKind } from '../../schema/definition/types';
import type { SchemaSource } from './ProfileDefinition';
import { ProfileError } from './ProfileError';

function narrow(
  kinds: ServedKind[],
  key: 'kind' | 'version',
  wanted: string = kinds[0].type[key],
): ServedKind[] {
  const found = kinds.filter(({ type }) => type[key] === wanted);
  if (found.length === 0) {
    throw new ProfileError([
      errorAt(
        `schema.${key}`,
        'invalid-value',
        `The ${key} ${quote(wanted)} is not served.`,
        suggest(wanted, uniq(kinds.map(({ type }) => type[key]))),
      ),
    ]);
  }
  return found;
}

/** The version that a profile asks for, and all served versions of its kind. */
export function chooseKind(
  kinds: ServedKind[],
  { kind, version }: SchemaSource,
): { chosen: ServedKind; versions: ServedKind[] } {
  const versions = narrow(kinds, 'kind', kind);
  return { chosen: narrow(versions, 'version', version)[0], versions };
}
