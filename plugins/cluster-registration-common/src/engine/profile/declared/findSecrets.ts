import type { JsonObject } from '@backstage/types';
import mapValues from 'lodash/mapValues';
import pickBy from 'lodash/pickBy';
import type { Finding } from '../../findings/Finding';
import { errorAt } from '../../findings/findings';
import { fieldsAt } from '../../manifest/fieldPatterns';
import type { Declarations, FieldSettings } from '../Declarations';

export const PLAIN_TEXT_SECRET = 'plain-text-secret';

/** Refuses each field that the profile marks as a secret, without repeating it. */
export function findSecrets(
  document: JsonObject,
  { fields = {} }: Pick<Declarations, 'fields'>,
): Finding[] {
  return Object.entries(fields).flatMap(([pattern, { secret }]) =>
    secret === undefined
      ? []
      : fieldsAt(document, pattern).map(({ path }) =>
          errorAt(
            path,
            PLAIN_TEXT_SECRET,
            'This would put a secret into Git as plain text.',
            secret,
          ),
        ),
  );
}

/** Only the settings that mark secrets. */
export function secretFields({
  fields,
}: Pick<Declarations, 'fields'>): Record<string, FieldSettings> {
  return mapValues(pickBy(fields, 'secret'), ({ secret }) => ({ secret }));
}

/** Whether a field's name suggests that it holds a secret. */
export function isSecretName(name: string): boolean {
  return /(?:password|passphrase|token|secret|(?:api|private|secret|access)key)$/i.test(
    name,
  );
}
