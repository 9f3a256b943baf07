import Ajv from 'ajv/dist/2020';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { OPENAPI_FILE } from '../../http/createOpenApiRouter';

export const description = parse(readFileSync(OPENAPI_FILE, 'utf8'));

// These come from Kubernetes, with whatever else it puts there.
const FOREIGN = /^(LiveResource|Manifest.*|Metadata|Condition|Schema.*)$/;

/** Clients must allow for new fields, but we must describe each one that we send. */
function closed(schema) {
  return JSON.parse(JSON.stringify(schema), (_, node) =>
    node?.type === 'object' && node.properties
      ? { additionalProperties: false, ...node }
      : node,
  );
}

const schemas = Object.fromEntries(
  Object.entries(description.components.schemas).map(([name, schema]) => [
    name,
    FOREIGN.test(name) ? schema : closed(schema),
  ]),
);
const bodies = new Ajv({ strict: false, inlineRefs: false }).addSchema(
  { components: { schemas } },
  'api',
);
const queries = new Ajv({ coerceTypes: 'array' });

function bodyProblems(what, { content }, body) {
  const { schema } = content['application/json'];
  const validate = schema.$ref
    ? bodies.getSchema(`api${schema.$ref}`)
    : bodies.compile(schema);
  return validate(body)
    ? []
    : validate.errors.map(
        ({ instancePath, message, params }) =>
          `${what}${instancePath} ${message} ${JSON.stringify(params)}`,
      );
}

function queryProblems({ parameters = [] }, query) {
  return [...new Set(query.keys())].flatMap(key => {
    const { schema } = parameters.find(({ name }) => name === key) ?? {};
    return schema && queries.validate(schema, query.getAll(key))
      ? []
      : [`the query's ${key} is not as described`];
  });
}

function operationFor(method, path) {
  const [, item] =
    Object.entries(description.paths).find(([template]) =>
      new RegExp(`^${template.replace(/{\w+}/g, '[^/]+')}$`).test(path),
    ) ?? [];
  return item?.[method.toLowerCase()];
}

/** How a request and its answer depart from the description. A request that does may only be refused. */
export function checkExchange({ method, url, body, status, answer }) {
  const { pathname, searchParams } = new URL(url, 'http://localhost');
  const operation = operationFor(method, pathname);
  if (!operation) {
    return status === 404 ? [] : ['the route is not described'];
  }
  const listed = operation.responses[status];
  if (!listed) {
    return [`the status ${status} is not described`];
  }
  const response = listed.$ref
    ? description.components.responses[listed.$ref.split('/').pop()]
    : listed;
  const { requestBody } = operation;
  return [
    ...bodyProblems('answer', response, answer),
    ...(status < 400 ? queryProblems(operation, searchParams) : []),
    ...(status < 400 && requestBody
      ? bodyProblems('request', requestBody, body)
      : []),
  ];
}
