import type { JsonObject } from '@backstage/types';
import omit from 'lodash/omit';
import pick from 'lodash/pick';
import type { Finding } from '../findings/Finding';
import { checkMetadata } from '../manifest/checkMetadata';
import type { LiveResource, Manifest, ResourceType } from '../manifest/types';
import { applyDefaults } from './applyDefaults';
import { checkRules } from './checkRules';
import { checkStructure } from './checkStructure';
import type { Schema } from './Schema';

/** The codes after which nothing can rely on the types that the schema gives. */
export const WRONG_SHAPE = ['wrong-type', 'not-a-string', 'missing-field'];

export type AdmissionResult = {
  findings: Finding[];
  /** The object as it would be stored, with only the name of its metadata. */
  stored: Manifest;
};

/** What a change can be told by. The rest of the metadata is the API server's. */
function comparable(object: JsonObject, name: string): JsonObject {
  const kept = pick(
    object.metadata as JsonObject,
    'labels',
    'annotations',
    'generateName',
  );
  return { ...object, metadata: { ...kept, name } };
}

/** What the API server's validation finds in a document, which replaces `old` if that is given with its defaults. */
export function admit(
  document: JsonObject,
  { type, schema }: { type: ResourceType; schema: Schema },
  old?: LiveResource,
): AdmissionResult {
  const { format } = schema.properties?.metadata?.properties?.name ?? {};
  const nameForm = format === 'k8s-short-name' ? 'short' : 'long';
  const findings = checkMetadata(document, type, nameForm);
  const badName = findings.some(({ path }) => path === 'metadata.name');
  const name = badName ? 'a' : (document as Manifest).metadata.name;

  // Where the status has its own endpoint, one that arrives with the rest is ignored.
  const ignored = schema['x-writes-status'] ? [] : ['status'];
  const written = omit(applyDefaults(document, schema), ignored);
  const stored = { ...written, ...pick(old, ignored) };
  const before = old && comparable(old, old.metadata?.name ?? name);

  findings.push(
    ...checkStructure(
      comparable(written, name),
      schema,
      before && omit(before, ignored),
    ),
  );
  const blocked = findings.some(
    ({ severity, code, path }) =>
      severity === 'error' &&
      WRONG_SHAPE.includes(code) &&
      !path.startsWith('metadata.'),
  );
  if (!blocked) {
    findings.push(...checkRules(comparable(stored, name), schema, before));
  }
  return {
    // The schema must not complain about the name's placeholder.
    findings: findings.filter(
      ({ code, path }) =>
        !(badName && path === 'metadata.name' && code === 'invalid-value'),
    ),
    stored: { ...stored, metadata: { name } } as Manifest,
  };
}
