import isEqual from 'lodash/isEqual';
import kebabCase from 'lodash/kebabCase';
import omit from 'lodash/omit';
import union from 'lodash/union';
import { CatalogueError } from '../../engine/components/parseCatalogue';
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
import {
  catalogueOfXrd,
  CATALOGUE_ANNOTATION,
} from '../registration/catalogue/embeddedCatalogue';
import { schemaWithComponents } from '../registration/catalogue/schemaWithComponents';
import { registrationSchema } from '../registration/generated/schema';

/**
 * The annotation that orders the releases of our XRDs, whose API version stays
 * as fields are added. A test has it raised whenever a schema changes.
 */
export const SCHEMA_REVISION = {
  annotation: 'cluster.stuttgart-things.com/schema-revision',
  current: 2,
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
  const hasComponents = Boolean(
    SHIPPED[kind].properties?.spec.properties?.platform,
  );
  let catalogue;
  try {
    catalogue = hasComponents ? catalogueOfXrd(xrd) : undefined;
  } catch (error) {
    if (!(error instanceof CatalogueError)) throw error;
    return failed(
      `Its XRD holds a component catalogue that cannot be used: ${someOf(error.message.split('\n'), ' ')}`,
      'Install a Configuration that clusterreg components build of this release wrote, without editing it.',
    );
  }
  const found = differences(
    catalogue ? schemaWithComponents(SHIPPED[kind], catalogue) : SHIPPED[kind],
    installed?.schema?.openAPIV3Schema ?? {},
    '',
  );
  const components = `${catalogue?.components.length} components`;
  // Revision 1 had no catalogue, and listed the same reserved labels in another order.
  if (
    catalogue &&
    !xrd.metadata.annotations?.[CATALOGUE_ANNOTATION] &&
    found.every(each => each === 'spec.labels differs')
  ) {
    return warning(
      `Its XRD names no component catalogue, so the portal offers the ${components} of the default one that it has fields for.`,
      `Install this release’s Configuration from packages/crossplane/${kebabCase(kind)}, or one that is built from your own catalogue.`,
    );
  }
  if (found.length === 0) {
    return passed(
      `Its XRD has the schema of this release, revision ${current}${catalogue ? `, with ${components}` : ''}.`,
    );
  }
  const revision = Number(xrd.metadata.annotations?.[annotation] ?? NaN);
  const how = someOf(found);
  if (revision > current) {
    return warning(
      `Its XRD is newer than the plugins (revision ${revision}, against ${current}): ${how}.`,
      'Upgrade the plugins and the CLI, which do not know the new fields.',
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
