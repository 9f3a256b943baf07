import type { JsonValue } from '@backstage/types';
import { BUILT_IN_PROFILES } from '../../../kinds/builtInProfiles';
import { PROFILE_CODE } from '../../../kinds/profileCode';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote, suggest } from '../../findings/findings';
import { isJsonObject, own } from '../../manifest/json';
import { normalizeOwner } from '../../manifest/owner';
import { checkStructure } from '../../schema/checkStructure';
import {
  BUILT_IN_DEFINITION_SCHEMA,
  DEFINITION_SCHEMA,
} from './definitionSchema';
import type { ProfileDefinition } from './ProfileDefinition';
import { ProfileError } from './ProfileError';

const builtInIds = (): string[] => BUILT_IN_PROFILES.map(({ id }) => id);

function checkSource({ schema = {} }: ProfileDefinition): Finding[] {
  return [schema.file, schema.xrd, schema.crd].filter(Boolean).length === 1
    ? []
    : [
        errorAt(
          'schema',
          'invalid-value',
          'Give exactly one of file, xrd and crd.',
          `Only the built-in profiles need none: ${builtInIds().join(', ')}.`,
        ),
      ];
}

function checkCode({ code }: ProfileDefinition): Finding[] {
  return code === undefined || own(PROFILE_CODE, code)
    ? []
    : [
        errorAt(
          'code',
          'invalid-value',
          `There is no built-in code ${quote(code)}.`,
          suggest(code, Object.keys(PROFILE_CODE)),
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
export function parseDefinition(value: JsonValue): ProfileDefinition {
  if (!isJsonObject(value)) {
    throw new ProfileError([
      errorAt('', 'wrong-type', 'A profile must be a set of fields.'),
    ]);
  }
  const isBuiltIn = builtInIds().includes(String(value.id));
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
    ...(isBuiltIn ? [] : checkSource(definition)),
    ...checkCode(definition),
    ...checkGroups(definition),
  ]);
  return definition;
}
