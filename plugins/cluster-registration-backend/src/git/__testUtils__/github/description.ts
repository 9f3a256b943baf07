import Ajv, { type ValidateFunction } from 'ajv';
import {
  cloneDeepWith,
  get,
  isPlainObject,
  mapValues,
  memoize,
  omit,
  once,
} from 'lodash';
import { readFileSync } from 'node:fs';
import type { FakeReply, FakeRequest } from '../fake/serve';

type Schema = {
  $ref?: string;
  type?: string;
  nullable?: boolean;
  enum?: unknown[];
  required?: string[];
  properties?: Record<string, Schema>;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
};
type Content = { content?: Record<string, { schema: Schema }> };
type Parameter = {
  name: string;
  in: string;
  required?: boolean;
  schema: Schema;
};
type Operation = {
  parameters?: Parameter[];
  requestBody?: Content;
  responses: Record<string, Content>;
};

/** The oldest Enterprise Server that the package describes. */
const description = once((): object =>
  JSON.parse(
    readFileSync(
      require.resolve('@octokit/openapi/generated/ghes-3.14.json'),
      'utf8',
    ),
  ),
);

function inline<T>(node: T): T {
  return cloneDeepWith(node, (value, key) => {
    if (key === 'examples' || key === 'example') {
      return null;
    }
    if (typeof value?.$ref === 'string') {
      return inline(get(description(), value.$ref.split('/').slice(1)));
    }
    // Ajv takes `nullable` only beside a `type`, and not for an `enum`.
    return value?.nullable === true && (!value.type || value.enum)
      ? { anyOf: [inline(omit(value, 'nullable')), { type: 'null' }] }
      : undefined;
  });
}

const operationOf = memoize((route: string): Operation => {
  const [method, path] = route.split(' ');
  const operation = get(description(), ['paths', path, method.toLowerCase()]);
  if (!operation) {
    throw new Error(`GitHub describes no ${route}`);
  }
  return inline(operation);
});

const ajv = new Ajv({
  strict: false,
  validateFormats: false,
  validateSchema: false,
  code: { optimize: false },
});
const compile = memoize((schema: Schema): ValidateFunction =>
  ajv.compile(schema),
);

function check(what: string, schema: Schema, value: unknown): void {
  const validate = compile(schema);
  if (!validate(value)) {
    throw new Error(ajv.errorsText(validate.errors, { dataVar: what }));
  }
}

function combine(parts: Schema[]): Schema {
  return {
    properties: Object.assign({}, ...parts.map(part => part.properties)),
    required: parts.flatMap(part => part.required ?? []),
  };
}

/** Adds blanks for the required fields that the fake has no use for, and refuses a field that GitHub lacks. */
function complete(schema: Schema, value: unknown): unknown {
  const alternative = schema.allOf
    ? combine(schema.allOf)
    : (schema.anyOf ?? schema.oneOf)?.[0];
  if (value === null || (value === undefined && schema.nullable)) {
    return null;
  }
  if (schema.items) {
    return ((value ?? []) as unknown[]).map(item =>
      complete(schema.items!, item),
    );
  }
  if (schema.properties) {
    const blanks = Object.fromEntries(
      (schema.required ?? []).map(key => [key, undefined]),
    );
    return mapValues({ ...blanks, ...(value as object) }, (field, key) => {
      if (!schema.properties![key]) {
        throw new Error(`GitHub describes no field '${key}'`);
      }
      return complete(schema.properties![key], field);
    });
  }
  if (alternative) {
    return complete(alternative, value);
  }
  const blank = { string: '', integer: 0, number: 0, boolean: false }[
    schema.type ?? ''
  ];
  return value ?? schema.enum?.[0] ?? blank ?? {};
}

export function checkRequest(
  route: string,
  { query, body }: FakeRequest,
): void {
  const { parameters = [], requestBody } = operationOf(route);
  for (const [name, value] of Object.entries(query)) {
    const schema = parameters.find(
      each => each.in === 'query' && each.name === name,
    )?.schema;
    if (!schema) {
      throw new Error(`GitHub describes no parameter '${name}'`);
    }
    check(name, schema, schema.type === 'integer' ? Number(value) : value);
  }
  if (isPlainObject(body)) {
    const schema = requestBody?.content?.['application/json'].schema ?? {
      properties: {},
    };
    const { properties = {} } = schema.properties ? schema : schema.oneOf![0];
    const unknown = Object.keys(body).find(key => !properties[key]);
    if (unknown) {
      throw new Error(`GitHub describes no field '${unknown}'`);
    }
    check('request', schema, body);
  }
}

export function checkedReply(route: string, reply: FakeReply): FakeReply {
  const described = operationOf(route).responses[reply.status];
  if (!described) {
    throw new Error(`GitHub describes no ${reply.status} for ${route}`);
  }
  // The first is the one that we ask for, where there are several.
  const [media] = Object.values(described.content ?? {});
  if (!media) {
    return reply;
  }
  const body = complete(media.schema, reply.body);
  check('reply', media.schema, body);
  return { ...reply, body };
}
