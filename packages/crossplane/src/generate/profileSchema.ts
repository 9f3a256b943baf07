import {
  DEFINITION_SCHEMA,
  catalogueFileSchema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import set from 'lodash/set';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { toJsonSchema } from './editorSchema';
import { NOTICE } from './notice';
import type { GeneratedFile } from './types';

/** The JSON Schema by which an editor completes and checks a profile. */
export function profileSchema(): GeneratedFile {
  const { $schema, ...catalogue } = zodToJsonSchema(catalogueFileSchema, {
    $refStrategy: 'none',
  });
  const schema = {
    $schema,
    $comment: NOTICE,
    title: 'Profile',
    ...toJsonSchema(DEFINITION_SCHEMA),
  };
  set(schema, 'properties.components.properties.catalogue', catalogue);
  return { path: 'schemas/profile.json', content: JSON.stringify(schema) };
}
