import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { buildProfile } from '../../../plugins/cluster-registration-common/src/engine/profile/definition/buildProfile';
import { checkReferences } from '../../../plugins/cluster-registration-common/src/engine/profile/definition/checkReferences';
import { findDefinition } from '../../../plugins/cluster-registration-common/src/engine/profile/definition/findDefinition';
import { parseDefinition } from '../../../plugins/cluster-registration-common/src/engine/profile/definition/parseDefinition';
import { BUILT_IN_KINDS } from '../../../plugins/cluster-registration-common/src/kinds/builtInProfiles';
import { type Block, root } from '../pages';

/** These stand in for the schemas in a cluster. */
export const EXAMPLE_SCHEMAS = [
  'examples/bucket/crd.yaml',
  'examples/database/package/apis/definition.yaml',
].map(path => join(root, path));

const EXTERNAL_SECRET = join(
  root,
  'packages/sandbox/manifests/crds/externalSecret.yaml',
);

const read = (file: string) => parse(readFileSync(file, 'utf8'));

export function compileProfile(definition) {
  const { schema } = definition;
  const known = [...EXAMPLE_SCHEMAS, EXTERNAL_SECRET].map(read);
  const document = schema && findDefinition(known, schema);
  return buildProfile(definition, document, BUILT_IN_KINDS);
}

/** The block is part of a profile for the example bucket, and may refer to the example database. */
export function checkProfile({ text }: Block): void {
  const [bucket, database] = [
    {
      id: 'bucket',
      schema: { crd: 'buckets.storage.example.org' },
      ...parse(text),
    },
    read(join(root, 'examples/profiles/database.yaml')),
  ].map(value => compileProfile(parseDefinition(value, BUILT_IN_KINDS)));
  assert.deepEqual(checkReferences(bucket, [database]), []);
}
