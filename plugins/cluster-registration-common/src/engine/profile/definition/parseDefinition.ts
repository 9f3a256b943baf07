import type { JsonValue } from '@backstage/types';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote, suggest } from '../../findings/findings';
import { isJsonObject, own } from '../../manifest/json';
import { normalizeOwner } from '../../manifest/owner';
import { checkStructure } from '../../schema/checkStructure';
import type { Kinds } from '../Profile';
import { checkComponentKeys } from './declaredComponents';
import {
  BUILT_IN_DEFINITION_SCHEMA,
  DEFINITION_SCHEMA,
} from './definitionSchema';
import type { ProfileDefinition } from './ProfileDefinition';
import { ProfileError } from './ProfileError';

function checkSource(
  { schema = {} }: ProfileDefinition,
  builtIn: string[],
): Finding[] {
  return [schema.file, schema.xrd, schema.crd].filter(Boolean).length === 1
    ? []
    : [
        errorAt(
          'schema',
          'invalid-value',
          'Give exactly one of file, xrd and crd.',
          `Only the built-in profiles need none: ${builtIn.join(', ')}.`,
        ),
      ];
}

function checkCode({ code }: ProfileDefinition, kinds: Kinds): Finding[] {
  return code === undefined || own(kinds.code, code)
    ? []
    : [
        errorAt(
          'code',
          'invalid-value',
          `There is no built-in code ${quote(code)}, and no module has added it.`,
          suggest(code, Object.keys(kinds.code)),
        ),
      ];
}

function checkGroups({ groups = [], template }: ProfileDefinition): Finding[] {
  return [
    ...groups.map((group, index) => [`groups[${index}]`, group]),
    ...(template?.owner ? [['template.owner', template.owner]] : []),
  ]
    .filter(([, group]) => !normalizeOwner(group))
    .map(([path, group]) =>
      errorAt(
        path,
        'invalid-value',
        `${quote(group)} is not a group.`,
        'Write it as group:default/name.',
      ),
    );
}

/**
 * Checks all of a profile that can be checked without its schema.
 *
 * @throws ProfileError
 */
export function parseDefinition(
  value: JsonValue,
  kinds: Kinds,
): ProfileDefinition {
  if (!isJsonObject(value)) {
    throw new ProfileError([
      errorAt('', 'wrong-type', 'A profile must be a set of fields.'),
    ]);
  }
  const builtIn = kinds.profiles.map(({ id }) => id);
  const isBuiltIn = builtIn.includes(String(value.id));
  if (isBuiltIn && value.schema) {
    const message = `${quote(value.id)} is the id of a built-in profile.`;
    throw new ProfileError([
      errorAt('id', 'invalid-value', message, 'Choose another.'),
    ]);
  }
  ProfileError.throwIfAny(
    checkStructure(
      value,
      isBuiltIn ? BUILT_IN_DEFINITION_SCHEMA : DEFINITION_SCHEMA,
    ),
  );
  const definition = value as ProfileDefinition;
  ProfileError.throwIfAny([
    ...(isBuiltIn ? [] : checkSource(definition, builtIn)),
    ...checkCode(definition, kinds),
    ...checkGroups(definition),
    ...checkComponentKeys(definition),
  ]);
  return definition;
}
