import type { Finding } from '../../findings/Finding';
import { formatPath, parsePath } from '../../findings/fieldPath';
import { errorAt } from '../../findings/findings';
import type { ProfileData } from '../Profile';
import { explainUnknownPath } from '../../schema/schemaAt';

/** Checks a profile's references against the profiles that they name, where those are given. */
export function checkReferences(
  { references = [] }: ProfileData,
  others: readonly ProfileData[],
): Finding[] {
  return references.flatMap(({ profile, fill }, index) => {
    const other = others.find(({ id }) => id === profile);
    return Object.entries(fill).flatMap(([path, source]) => {
      const key = formatPath(['references', index, 'fill', path]);
      const unknown =
        other && explainUnknownPath(other.schema, parsePath(source));
      return unknown
        ? errorAt(key, 'unknown-field', unknown.message, unknown.hint)
        : [];
    });
  });
}
