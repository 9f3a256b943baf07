import pickBy from 'lodash/pickBy';
import type { Catalogue } from '../../engine/components/Catalogue';
import { reconcilePlainLabels } from '../../engine/components/reconcilePlainLabels';
import type { Manifest } from '../../engine/manifest/types';
import { ARGO_CD_NAMES } from '../../engine/profile/declared/argoCdCluster';
import type { ProfileContext } from '../../engine/profile/hooks/ProfileContext';
import type { Profile } from '../../engine/profile/Profile';
import { withCrossplaneFields } from '../../engine/schema/definition/servedSchema';
import type { Schema } from '../../engine/schema/Schema';
import { registrationPrivileges } from './access/registrationPrivileges';
import { DEFAULT_CATALOGUE } from './catalogue/defaultCatalogue';
import { registrationComponents } from './catalogue/registrationComponents';
import { schemaWithComponents } from './catalogue/schemaWithComponents';
import { registrationConsequences } from './change/registrationConsequences';
import { checkRegistration } from './checks/checkRegistration';
import { checkNotArgoCdsOwn } from './checks/nameIsFree';
import { registrationLookups } from './checks/registrationLookups';
import { CLUSTER_REGISTRATION, ENVIRONMENT_LABEL } from './constants';
import {
  registrationModes,
  registrationReads,
} from './decommission/registrationModes';
import { describeRegistration } from './describeRegistration';
import { registrationSchema } from './generated/schema';
import { argoCdClusterOf } from './operator/argoCdClusterOf';
import {
  clusterbookClusters,
  registrationClaims,
} from './operator/registrationClaims';
import { poolSizes, poolSuggestions } from './pools/pools';
import { registrationTraits } from './pools/registrationTraits';
import {
  type ResolvedRegistration,
  resolveRegistration,
} from './settings/resolveRegistration';
import { environmentOf } from './settings/selectEnvironment';
import { withTeamKubeconfig } from './settings/teamKubeconfig';
import { registrationProbes } from './status/registrationProbes';
import { registrationStatus } from './status/registrationStatus';
import type { ClusterRegistration } from './types';

/** Serves `ClusterRegistration`, with the components of a catalogue. */
export function registrationProfileFor(
  catalogue: Catalogue,
  schema: Schema = withCrossplaneFields(
    schemaWithComponents(registrationSchema, catalogue),
  ),
): Profile {
  const components = registrationComponents(catalogue);
  const resolve = (
    manifest: Manifest,
    context: ProfileContext,
  ): ResolvedRegistration =>
    resolveRegistration(manifest, environmentOf(manifest, context), catalogue);
  /** Makes a hook of a function that takes a resolved registration. */
  const hookOf =
    <Context extends ProfileContext, Result>(
      hook: (registration: ResolvedRegistration, context: Context) => Result,
    ) =>
    (manifest: Manifest, context: Context): Result =>
      hook(resolve(manifest, context), context);

  return {
    id: 'cluster-registration',
    builtIn: true,
    noun: 'cluster',
    type: CLUSTER_REGISTRATION,
    schema,
    components,
    forCatalogue: registrationProfileFor,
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
    nameScopes: ['clusterbook', ARGO_CD_NAMES],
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
      ...checkRegistration(resolve(manifest, context)),
      ...checkNotArgoCdsOwn(manifest.metadata.name),
    ],
    inherited: environmentOf,
    describe: hookOf(describeRegistration),
    complete: (manifest, previous) =>
      withTeamKubeconfig(
        manifest.spec?.existingSecretRef
          ? manifest
          : reconcilePlainLabels({ components }, manifest, previous),
        previous,
      ),
    privileges: (manifest, context, previous) =>
      registrationPrivileges(resolve(manifest, context), context, previous),
    consequences: (before, after, context) =>
      registrationConsequences(
        resolve(before, context),
        resolve(after, context),
      ),
    decommissioning: {
      reads: hookOf(registrationReads),
      modes: hookOf(registrationModes),
    },
    claims: registrationClaims,
    competingKinds: [clusterbookClusters],
    lookups: hookOf(registrationLookups),
    suggestions: hookOf(poolSuggestions),
    traits: hookOf(registrationTraits),
    argoCd: {
      components: catalogue.components,
      cluster: hookOf(argoCdClusterOf),
    },
    pools: poolSizes,
    probes: hookOf(registrationProbes),
    assumeLive(manifest) {
      // What the environment filled in is not known, so only written values count as pinned.
      const { spec } = manifest as ClusterRegistration;
      const pinned = pickBy({
        networkKey: spec?.network?.key,
        networkProviderConfig: spec?.network?.providerConfig,
        argocdNamespace: spec?.argocdNamespace,
        providerConfigRef: spec?.providerConfigRef,
      });
      return { ...manifest, status: { registered: true, pinned } };
    },
  };
}

/** With the default catalogue. A target has its XRD's. */
export const registrationProfile = registrationProfileFor(DEFAULT_CATALOGUE);

export function catalogueOf({
  components,
}: Pick<Profile, 'components'>): Catalogue {
  return components?.catalogue ?? DEFAULT_CATALOGUE;
}
