import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import mapValues from 'lodash/mapValues';
import { NOTICE } from './notice';

/** A module for a `generated` folder two levels below the common package's `src`. */
export function schemaModule(name: string, schema: Schema): string {
  return `// ${NOTICE}
import type { Schema } from '../../../engine/schema/Schema';

/** The XRD's \`openAPIV3Schema\`. */
export const ${name}: Schema = ${JSON.stringify(schema)};
`;
}

export async function typesModule(
  schemas: Record<string, Schema>,
): Promise<string> {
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
