import type { Manifest } from '../../../engine/manifest/types';
import type { ProfileContext } from '../../../engine/profile/hooks/ProfileContext';
import type { Profile } from '../../../engine/profile/Profile';
import { withCrossplaneFields } from '../../../engine/schema/definition/servedSchema';
import { checkRegistration } from '../checkRegistration';
import { CLUSTER_REGISTRATION, ENVIRONMENT_LABEL } from '../constants';
import { registrationSchema } from '../generated/schema';
import { resolveSettings } from '../resolveSettings';
import { selectEnvironment } from '../selectEnvironment';
import { withTeamKubeconfig } from '../teamKubeconfig';
import type { ClusterRegistration, RegistrationEnvironment } from '../types';
import type { Registered } from './deregistrationEffects';
import { describeRegistration } from './describeRegistration';
import { checkNotArgoCdsOwn } from './nameIsFree';
import { poolSizes } from './pools';
import { clusterbookClusters, registrationClaims } from './registrationClaims';
import { registrationConsequences } from './registrationConsequences';
import {
  registrationLookups,
  registrationSuggestions,
} from './registrationLookups';
import { registrationModes, registrationReads } from './registrationModes';
import { registrationPrivileges } from './registrationPrivileges';
import { registrationProbes } from './registrationProbes';
import { registrationStatus } from './registrationStatus';
import { registrationTraits } from './registrationTraits';

function environmentOf(
  manifest: Manifest,
  { related }: ProfileContext,
): RegistrationEnvironment | undefined {
  return (
    related &&
    selectEnvironment((manifest as ClusterRegistration).spec, related)
  );
}

/** Serves `ClusterRegistration`. */
export const registrationProfile: Profile = {
  id: 'cluster-registration',
  builtIn: true,
  noun: 'cluster',
  type: CLUSTER_REGISTRATION,
  schema: withCrossplaneFields(registrationSchema),
  presets: [
    {
      id: 'ephemeral',
      title: 'Short-lived',
      description:
        'For CI. Removing its file deregisters it, and releases its address.',
      spec: {
        network: { releaseOnDelete: true },
        managementPolicies: ['Observe', 'Create', 'Update', 'Delete'],
      },
    },
  ],
  entity: { type: 'kubernetes-cluster', namedAsResource: true },
  // The ClusterbookCluster that it becomes has no namespace.
  nameScopes: ['clusterbook'],
  status: registrationStatus,
  related: [
    {
      type: {
        group: 'apiextensions.crossplane.io',
        version: 'v1beta1',
        kind: 'EnvironmentConfig',
        plural: 'environmentconfigs',
        namespaced: false,
      },
      labelSelector: ENVIRONMENT_LABEL,
    },
  ],
  check: (manifest, context) => [
    ...checkRegistration(manifest, environmentOf(manifest, context)),
    ...checkNotArgoCdsOwn(manifest.metadata.name),
  ],
  describe: (manifest, context) =>
    describeRegistration(
      manifest as ClusterRegistration,
      environmentOf(manifest, context),
    ),
  complete: withTeamKubeconfig,
  privileges: registrationPrivileges,
  consequences: (before, after, context) =>
    registrationConsequences(
      {
        manifest: before as ClusterRegistration,
        environment: environmentOf(before, context),
      },
      {
        manifest: after as ClusterRegistration,
        environment: environmentOf(after, context),
      },
    ),
  decommissioning: {
    reads: (resource, context) =>
      registrationReads(
        resource as Registered,
        environmentOf(resource, context),
      ),
    modes: (resource, context) =>
      registrationModes(
        resource as Registered,
        environmentOf(resource, context),
        context,
      ),
  },
  claims: (manifest, context) =>
    registrationClaims(
      manifest as ClusterRegistration,
      environmentOf(manifest, context),
    ),
  rivals: [clusterbookClusters],
  lookups: (manifest, context) =>
    registrationLookups(manifest, environmentOf(manifest, context)),
  suggestions: (manifest, context) =>
    registrationSuggestions(manifest, environmentOf(manifest, context)),
  traits: (manifest, context) =>
    registrationTraits(
      manifest as ClusterRegistration,
      environmentOf(manifest, context),
    ),
  pools: poolSizes,
  probes: (live, context) =>
    registrationProbes(live, environmentOf(live, context)),
  assumeLive(manifest) {
    // What the environment filled in is not known, so only written values count as pinned.
    const { pool, networkProviderConfig, argocdNamespace, providerConfigRef } =
      resolveSettings(manifest, undefined);
    const pinned = Object.entries({
      networkKey: pool,
      networkProviderConfig,
      argocdNamespace,
      providerConfigRef,
    })
      .filter(([, resolved]) => resolved?.source === 'manifest')
      .map(([key, resolved]) => [key, resolved?.value]);
    return {
      ...manifest,
      status: { registered: true, pinned: Object.fromEntries(pinned) },
    };
  },
};
