import type { Catalogue } from '../../engine/components/Catalogue';
import { reconcilePlainLabels } from '../../engine/components/reconcilePlainLabels';
import type { Profile } from '../../engine/profile/Profile';
import type { Schema } from '../../engine/schema/Schema';
import { provisioningConsequences } from '../rancher/provisioningConsequences';
import { rancherClusterProfile } from '../rancher/rancherClusterProfile';
import { DEFAULT_CATALOGUE } from '../registration/catalogue/defaultCatalogue';
import { schemaWithComponents } from '../registration/catalogue/schemaWithComponents';
import { registrationProfileFor } from '../registration/registrationProfile';
import { withCrossplaneFields } from '../../engine/schema/definition/servedSchema';
import { checkCluster } from './checkCluster';
import { clusterClaims } from './clusterClaims';
import { clusterModes } from './clusterModes';
import { clusterPrivileges } from './clusterPrivileges';
import { clusterStatus } from './clusterStatus';
import { CLUSTER } from './constants';
import { describeCluster } from './describeCluster';
import { clusterSchema } from './generated/schema';
import type { ClusterSpec } from './generated/types';

/**
 * Serves `Cluster`. Its registration's fields have the paths that they have in
 * a `ClusterRegistration`, so that profile's code applies to them as it is.
 */
export function clusterProfileFor(
  catalogue: Catalogue,
  schema: Schema = withCrossplaneFields(
    schemaWithComponents(clusterSchema, catalogue),
  ),
): Profile {
  const registration = registrationProfileFor(catalogue);
  return {
    id: 'cluster',
    builtIn: true,
    noun: 'cluster',
    type: CLUSTER,
    schema,
    forCatalogue: clusterProfileFor,
    components: registration.components,
    presets: [],
    entity: { type: 'managed-cluster' },
    nameScopes: [
      ...registration.nameScopes,
      ...rancherClusterProfile.nameScopes,
    ],
    status: clusterStatus,
    related: registration.related,
    inherited: registration.inherited,
    complete: (manifest, previous) =>
      manifest.spec?.existingSecretRef
        ? manifest
        : reconcilePlainLabels(registration, manifest, previous),
    check: (manifest, context) => checkCluster(manifest, context, registration),
    describe: (manifest, context) =>
      describeCluster(manifest, context, registration),
    privileges: (manifest, context, previous) =>
      clusterPrivileges(
        manifest,
        context,
        registration.privileges?.(manifest, context, previous) ?? [],
      ),
    consequences: (before, after, context) => [
      ...provisioningConsequences(
        (before.spec as ClusterSpec).rancher,
        (after.spec as ClusterSpec).rancher,
        'spec.rancher',
      ),
      ...(registration.consequences?.(before, after, context) ?? []),
    ],
    decommissioning: {
      reads: registration.decommissioning?.reads,
      modes: (resource, context) =>
        clusterModes(resource, context, registration),
    },
    claims: clusterClaims,
    competingKinds: registration.competingKinds,
    lookups: registration.lookups,
    suggestions: registration.suggestions,
    traits: registration.traits,
    argoCd: registration.argoCd,
    pools: registration.pools,
    probes: registration.probes,
    assumeLive: registration.assumeLive,
  };
}

export const clusterProfile = clusterProfileFor(DEFAULT_CATALOGUE);
