import type { JsonObject } from '@backstage/types';
import Ajv, { type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import mapValues from 'lodash/mapValues';
import sortBy from 'lodash/sortBy';
import uniqBy from 'lodash/uniqBy';
import type { Finding } from '../findings/Finding';
import { compilePattern } from './compilePattern';
import { LIST_MAP_KEYS, explainSchemaError } from './explainSchemaError';
import type { Schema } from './Schema';

const regExp = Object.assign(
  (pattern: string) => {
    const compiled = compilePattern(pattern);
    return {
      test: (text: string): boolean => compiled.test(text),
      // Ajv tells patterns apart by this.
      toString: (): string => pattern,
    };
  },
  { code: 'RE2JS' },
);

const compiled = new WeakMap<Schema, ValidateFunction>();

/** Spells out in JSON Schema what Kubernetes implies. */
function toJsonSchema(schema: Schema): object {
  const { properties, items, additionalProperties, nullable, ...rest } = schema;
  const closed =
    schema.type === 'object' && !schema['x-kubernetes-preserve-unknown-fields'];
  const types = schema['x-kubernetes-int-or-string']
    ? ['integer', 'string']
    : schema.type && [schema.type];
  return {
    ...rest,
    ...(types && { type: nullable ? [...types, 'null'] : types }),
    ...(properties && { properties: mapValues(properties, toJsonSchema) }),
    ...(items && { items: toJsonSchema(items) }),
    ...(schema['x-kubernetes-list-type'] === 'set' && { uniqueItems: true }),
    additionalProperties:
      typeof additionalProperties === 'object'
        ? toJsonSchema(additionalProperties)
        : (additionalProperties ?? !closed),
  };
}

function hasUniqueKeys(keys: string[], items: (JsonObject | null)[]): boolean {
  return (
    new Set(items.map(item => JSON.stringify(keys.map(key => item?.[key]))))
      .size === items.length
  );
}

function validatorFor(schema: Schema): ValidateFunction {
  let validate = compiled.get(schema);
  if (!validate) {
    const ajv = new Ajv({
      allErrors: true,
      // Optimising takes longer than it saves on a thousand manifests.
      code: { regExp, optimize: false },
      logger: false,
      meta: false,
      ownProperties: true,
      strict: false,
      validateSchema: false,
      verbose: true,
    });
    ajv.addKeyword({
      keyword: LIST_MAP_KEYS,
      type: 'array',
      validate: hasUniqueKeys,
      errors: false,
    });
    validate = addFormats(ajv).compile(toJsonSchema(schema));
    compiled.set(schema, validate);
  }
  return validate;
}

/** Checks types, bounds and field names of a value that has its defaults. */
export function checkStructure(value: JsonObject, schema: Schema): Finding[] {
  const validate = validatorFor(schema);
  validate(value);
  // Text in the wrong form is often too long as well, which says less.
  const findings = sortBy(
    validate.errors,
    ({ keyword }) => keyword === 'maxLength',
  ).map(error => explainSchemaError(error, value));
  // A value of the wrong type breaks the other constraints too; once is enough.
  return uniqBy(findings, finding => finding.path);
}
