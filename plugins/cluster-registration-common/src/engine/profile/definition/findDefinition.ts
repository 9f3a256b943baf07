import type { JsonObject } from '@backstage/types';
import get from 'lodash/get';
import { errorAt } from '../../findings/findings';
import { isDefinition } from '../../schema/definition/servedKinds';
import type { SchemaSource } from './ProfileDefinition';
import { ProfileError } from './ProfileError';

/**
 * Picks a profile's XRD or CRD from the documents of a file, which may hold a whole release.
 *
 * @throws ProfileError
 */
export function findDefinition(
  documents: JsonObject[],
  { file, xrd, crd, kind }: SchemaSource,
): JsonObject {
  const name = xrd ?? crd;
  const all = documents.filter(isDefinition);
  const found = all.filter(each =>
    name
      ? get(each, 'metadata.name') === name
      : all.length === 1 ||
        !kind ||
        [get(each, 'spec.names.kind'), get(each, 'spec.claimNames.kind')].some(
          other => other === kind,
        ),
  );
  if (found.length === 1) {
    return found[0];
  }
  const wanted = name ?? kind;
  const finding = found.length
    ? errorAt(
        'schema',
        'invalid-value',
        `${file ?? name} stands for ${found.length} definitions.`,
        'Choose one with schema.kind, or give it a file of its own.',
      )
    : errorAt(
        'schema',
        'invalid-value',
        `There is no XRD or CRD${wanted ? ` for ${wanted}` : ''}${file ? ` in ${file}` : ''}.`,
      );
  throw new ProfileError([finding]);
}
