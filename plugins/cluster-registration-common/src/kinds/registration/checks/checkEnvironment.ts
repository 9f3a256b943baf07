import get from 'lodash/get';
import isPlainObject from 'lodash/isPlainObject';
import type { Finding } from '../../../engine/findings/Finding';
import { errorAt } from '../../../engine/findings/findings';
import { LABEL_SYNTAX } from '../constants';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import {
  ENVIRONMENT_PATH,
  environmentName,
} from '../settings/selectEnvironment';
import type { RegistrationEnvironment } from '../types';

const TEXT_FIELDS = [
  'providerConfigRef',
  'argocdNamespace',
  'network.key',
  'network.providerConfig',
];
const KEY = new RegExp(LABEL_SYNTAX.key);
const LABEL_VALUE = new RegExp(LABEL_SYNTAX.value);

/** Only the default environment may be absent. */
export function checkEnvironmentExists(
  { environmentConfig: name = 'default' }: { environmentConfig?: string },
  environment: RegistrationEnvironment | undefined,
): Finding[] {
  if (!environment || name === 'default' || Object.keys(environment).length > 0)
    return [];
  return [
    errorAt(
      ENVIRONMENT_PATH,
      'environment-empty',
      `No EnvironmentConfig holds defaults for the environment '${name}'.`,
      'Check its spelling, or ask the platform team which environments exist.',
    ),
  ];
}

/** An EnvironmentConfig has no schema, so an unquoted `10.30` or `true` gets this far. */
export function checkEnvironment({
  spec,
  environment,
  components: { catalogue },
}: ResolvedRegistration): Finding[] {
  if (!environment) return [];
  const missing = checkEnvironmentExists(spec, environment);
  if (missing.length > 0) return missing;

  const invalid = [
    ...TEXT_FIELDS.filter(
      field => typeof (get(environment, field) ?? '') !== 'string',
    ),
    ...catalogue.settings
      .filter(({ path, schema }) => {
        const value: unknown = get(environment.settings, path) ?? '';
        const type = Number.isInteger(value) ? 'integer' : typeof value;
        return type !== 'string' && type !== schema.type;
      })
      .map(({ path }) => `settings.${path}`),
    ...invalidEntries('labels', environment.labels, LABEL_VALUE),
    ...invalidEntries('annotations', environment.annotations),
  ];
  if (invalid.length === 0) return [];
  return [
    errorAt(
      ENVIRONMENT_PATH,
      'environment-invalid',
      `The environment '${environmentName({ spec })}' has values that cannot be used: ${invalid.join(', ')}.`,
      'Ask the platform team to correct its EnvironmentConfig: every value must be a quoted string, and labels must be valid in Kubernetes.',
    ),
  ];
}

function invalidEntries(
  field: string,
  map: Record<string, unknown> | undefined,
  valueSyntax?: RegExp,
): string[] {
  if (!isPlainObject(map ?? {})) return [field];
  return Object.entries(map ?? {})
    .filter(
      ([key, value]) =>
        !KEY.test(key) ||
        typeof value !== 'string' ||
        valueSyntax?.test(value) === false,
    )
    .map(([key]) => `${field}.${key}`);
}
