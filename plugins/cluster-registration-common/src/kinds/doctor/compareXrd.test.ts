import { createHash } from 'node:crypto';
import { resolveCatalogue } from '../../engine/components/resolveCatalogue';
import { clusterSchema } from '../cluster/generated/schema';
import { rancherClusterSchema } from '../rancher/generated/schema';
import { schemaWithComponents } from '../registration/catalogue/schemaWithComponents';
import { CLUSTER_REGISTRATION } from '../registration/constants';
import { registrationSchema } from '../registration/generated/schema';
import { SCHEMA_REVISION, compareXrd } from './compareXrd';

/** One for each revision. When a schema changes, add its digest and raise SCHEMA_REVISION. */
const DIGESTS = ['aa7239acbf7f', 'cc2b5ebff17c'];

it('has a new revision for each change of a schema', () => {
  const text = JSON.stringify(
    [
      ...[registrationSchema, clusterSchema].map(each =>
        schemaWithComponents(each, resolveCatalogue({ groups: {} })),
      ),
      rancherClusterSchema,
    ],
    (key, value) =>
      ['description', 'title'].includes(key) && typeof value === 'string'
        ? undefined
        : value,
  );
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 12);
  expect(DIGESTS.at(-1)).toBe(digest);
  expect(SCHEMA_REVISION.current).toBe(DIGESTS.length);
});

it('fails an XRD that is not ours', () => {
  const xrd = { metadata: {}, spec: { versions: [{ name: 'v1' }] } };
  expect(compareXrd(CLUSTER_REGISTRATION, xrd)).toMatchObject({
    outcome: 'failed',
    message: expect.stringContaining('names no revision'),
  });
});
