import type { JsonObject } from '@backstage/types';
import differenceBy from 'lodash/differenceBy';
import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { applyMergePatch } from '../manifest/json';
import {
  FLUX,
  FLUX_SUBSTITUTE,
  findSyntax,
  placeholdersIn,
} from './placeholdersIn';
import { touchedBy } from '../manifest/touching';
import type { UnknownField } from './types';

const NO_SUBSTITUTION = {
  metadata: { annotations: { [FLUX_SUBSTITUTE]: 'disabled' } },
};

/**
 * Switches Flux's substitution off where it would alter a person's text.
 * Escaping would not do, as Argo CD would apply the escape.
 *
 * @param written - a new manifest, or a patch
 * @param unknown - the file's own placeholders, which have to go on working
 */
export function keepText<Written extends JsonObject>(
  written: Written,
  unknown: UnknownField[] = [],
): Written {
  return findSyntax(written, [FLUX]).length > 0 &&
    !unknown.some(({ cause }) => cause === FLUX.cause)
    ? (applyMergePatch(written, NO_SUBSTITUTION) as Written)
    : written;
}

/**
 * Refuses text that a tool would take for a placeholder, which could read
 * another's variables and secrets, and gets past every check as it stands.
 *
 * @param before - as the tools get it, or empty for a new resource
 */
export function checkNewPlaceholders(
  before: JsonObject,
  patch: JsonObject,
  inChart: boolean = false,
): Finding[] {
  const isNamed = touchedBy(patch);
  const untouched = placeholdersIn(before, inChart).filter(
    field => !isNamed(field),
  );
  return differenceBy(
    placeholdersIn(applyMergePatch(before, patch), inChart),
    untouched,
    ({ path, cause }) => `${path} ${cause}`,
  ).map(({ path, cause }) =>
    errorAt(
      path,
      'unsafe-text',
      `The text would not stay as it is: ${cause}.`,
      'Write it without what looks like a placeholder.',
    ),
  );
}
