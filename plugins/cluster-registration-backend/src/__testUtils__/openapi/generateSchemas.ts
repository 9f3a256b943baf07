import type { JsonObject } from '@backstage/types';
import { omit } from 'lodash';
import { join } from 'node:path';
import {
  AnyType,
  DEFAULT_CONFIG,
  ObjectType,
  SchemaGenerator,
  type SubNodeParser,
  createFormatter,
  createParser,
  createProgram,
  ts,
} from 'ts-json-schema-generator';

const PLUGINS = join(__dirname, '../../../..');
const SOURCES =
  'cluster-registration-{common/src/{index,internal},node/src/{index,internal},backend/src/http/ErrorResponse}.ts';

/** The generator takes Backstage's JsonArray for an object, and cannot read a type that Zod infers. */
const anyJson: SubNodeParser = {
  supportsNode: node =>
    ts.isTypeReferenceNode(node) &&
    ts.isIdentifier(node.typeName) &&
    ['JsonObject', 'JsonValue', 'CatalogueFile'].includes(node.typeName.text),
  createType: node =>
    node.getText() === 'JsonValue'
      ? new AnyType()
      : new ObjectType('JsonObject', [], [], true),
};

/** The schemas of the TypeScript types that a description names, and of those that they hold. */
export function generateSchemas(description: JsonObject): JsonObject {
  const names = JSON.stringify(omit(description, 'components.schemas')).match(
    /(?<=#\/components\/schemas\/)\w+/g,
  );
  const config = {
    ...DEFAULT_CONFIG,
    path: join(PLUGINS, SOURCES),
    skipTypeCheck: true,
    additionalProperties: true,
  };
  const program = createProgram(config);
  const generator = new SchemaGenerator(
    program,
    createParser(program, config, parsers => parsers.addNodeParser(anyJson)),
    createFormatter(config),
    config,
  );
  const definitions = Object.assign(
    {},
    ...[...new Set(names)].map(
      name => generator.createSchema(name).definitions,
    ),
  );
  const sorted = Object.keys(definitions)
    .sort()
    .map(name => [name, definitions[name]]);
  return JSON.parse(
    JSON.stringify(Object.fromEntries(sorted)).replaceAll(
      '#/definitions/',
      '#/components/schemas/',
    ),
  );
}
