import type { JsonObject } from '@backstage/types';
import {
  type SchemaSource,
  decodeText,
  findDefinition,
  readYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { reasonOf } from '../../reasonOf';

/** As with the catalog's file locations, a relative path starts where the backend runs. */
export function readSchemaFile(source: SchemaSource): JsonObject {
  const path = resolve(source.file ?? '');
  let bytes;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new Error(`schema.file: Cannot read ${path} (${reasonOf(error)}).`);
  }
  const { documents, findings } = readYaml(decodeText(bytes) ?? '');
  if (findings.length > 0) {
    const [{ line, message }] = findings;
    throw new Error(`schema.file: ${path}:${line}: ${message}`);
  }
  return findDefinition(
    documents.map(({ value }) => value),
    source,
  );
}
