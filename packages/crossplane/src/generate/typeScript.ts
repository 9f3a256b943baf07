import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import mapValues from 'lodash/mapValues';
import { NOTICE } from './notice';
import type { GeneratedFile } from './types';

/** A kind's schema, and the types of its spec and status, for its folder in the common package. */
export async function typeScriptFiles(
  folder: string,
  kind: string,
  schemaName: string,
  schema: Schema,
): Promise<GeneratedFile[]> {
  const generated = `plugins/cluster-registration-common/src/kinds/${folder}/generated`;
  const { spec, status } = schema.properties ?? {};
  const source = `// ${NOTICE}
import type { Schema } from '../../../engine/schema/Schema';

/** The XRD's \`openAPIV3Schema\`. */
export const ${schemaName}: Schema = ${JSON.stringify(schema)};
`;
  const types = { [`${kind}Spec`]: spec, [`${kind}Status`]: status };
  return [
    { path: `${generated}/schema.ts`, content: source },
    { path: `${generated}/types.ts`, content: await typesModule(types) },
  ];
}

async function typesModule(schemas: Record<string, Schema>): Promise<string> {
  const declarations = await Promise.all(
    Object.entries(schemas).map(async ([name, schema]) => {
      const source = await compile(shapeOf(schema), name, {
        additionalProperties: false,
        bannerComment: '',
        format: false,
      });
      // Unlike an interface, an alias can be passed where a JsonObject is expected.
      return source.replace(`interface ${name} `, `type ${name} = `);
    }),
  );
  return [`// ${NOTICE}`, ...declarations].join('\n\n');
}

/** Leaves out titles, which would each become a named type, and bounds, which would become tuples. */
function shapeOf(schema: Schema): JSONSchema {
  const { properties, items, additionalProperties: values } = schema;
  return {
    type: schema.type as JSONSchema['type'],
    description: schema.description,
    required: schema.required,
    ...(schema.enum && { enum: schema.enum as JSONSchema['enum'] }),
    ...(properties && { properties: mapValues(properties, shapeOf) }),
    ...(items && { items: shapeOf(items) }),
    ...(typeof values === 'object' && {
      additionalProperties: shapeOf(values),
    }),
  };
}
