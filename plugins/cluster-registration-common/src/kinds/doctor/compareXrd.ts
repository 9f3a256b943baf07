import isEqual from 'lodash/isEqual';
import kebabCase from 'lodash/kebabCase';
import omit from 'lodash/omit';
import union from 'lodash/union';
import {
  type DoctorResult,
  failed,
  passed,
  someOf,
  warning,
} from '../../engine/doctor/DoctorResult';
import type { ResourceType } from '../../engine/manifest/types';
import type { Xrd } from '../../engine/schema/definition/types';
import type { Schema } from '../../engine/schema/Schema';
import { clusterSchema } from '../cluster/generated/schema';
import { rancherClusterSchema } from '../rancher/generated/schema';
import { registrationSchema } from '../registration/generated/schema';

/**
 * The annotation that orders the releases of our XRDs, whose API version stays
 * as fields are added. A test has it raised whenever a schema changes.
 */
export const SCHEMA_REVISION = {
  annotation: 'cluster.stuttgart-things.com/schema-revision',
  current: 1,
};

const SHIPPED: Record<string, Schema> = {
  ClusterRegistration: registrationSchema,
  Cluster: clusterSchema,
  RancherCluster: rancherClusterSchema,
};

/** The fields at which two schemas differ. Their prose may. */
function differences(
  ours: Schema | undefined,
  theirs: Schema | undefined,
  path: string,
): string[] {
  if (!ours || !theirs) {
    return ours === theirs ? [] : [`${path} is ${ours ? 'missing' : 'added'}`];
  }
  const [a, b] = [ours, theirs].map(each =>
    omit(each, 'description', 'title', 'properties', 'items'),
  );
  const names = union(
    Object.keys(ours.properties ?? {}),
    Object.keys(theirs.properties ?? {}),
  );
  return [
    ...(isEqual(a, b) ? [] : [`${path || 'the root'} differs`]),
    ...differences(ours.items, theirs.items, `${path}[]`),
    ...names.flatMap(name =>
      differences(
        ours.properties?.[name],
        theirs.properties?.[name],
        path ? `${path}.${name}` : name,
      ),
    ),
  ];
}

/**
 * Compares an installed XRD of a built-in kind with the one that the plugins
 * were built with. The schemas tell whether they differ, and the revision how.
 */
export function compareXrd(
  { kind, version }: ResourceType,
  xrd: Xrd,
): DoctorResult {
  const { annotation, current } = SCHEMA_REVISION;
  const installed = xrd.spec.versions.find(({ name }) => name === version);
  const found = differences(
    SHIPPED[kind],
    installed?.schema?.openAPIV3Schema ?? {},
    '',
  );
  if (found.length === 0) {
    return passed(
      `Its XRD has the schema of this release, revision ${current}.`,
    );
  }
  const revision = Number(xrd.metadata.annotations?.[annotation] ?? NaN);
  const how = someOf(found);
  if (revision > current) {
    return warning(
      `Its XRD is newer than the plugins (revision ${revision}, against ${current}): ${how}.`,
      'Upgrade the plugins and the CLI. Until then they refuse the new fields.',
    );
  }
  let origin = 'is of no release, as it names no revision';
  if (revision === current) {
    origin = 'has been edited';
  } else if (revision < current) {
    origin = `is older than the plugins (revision ${revision}, against ${current})`;
  }
  return failed(
    `Its XRD ${origin}: ${how}.`,
    `Install this release’s Configuration from packages/crossplane/${kebabCase(kind)}. Put rules of your own in an admission policy.`,
  );
}
