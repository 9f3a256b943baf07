import { patchOfFields } from '../../../engine/manifest/fields';
import type {
  DecommissionContext,
  DecommissionMode,
  Effect,
  Preparation,
} from '../../../engine/profile/hooks/Decommissioning';
import type { Read } from '../../../engine/profile/hooks/Lookup';
import { pathOf } from '../../../engine/profile/hooks/mustExist';
import { COMPONENTS } from '../catalogue';
import {
  CLUSTERBOOK_CLUSTER,
  CLUSTERBOOK_PROVIDER_CONFIG,
  REGISTRATION_OWNER_ANNOTATION,
} from '../constants';
import type { RegistrationReason } from '../reasons';
import { enabledComponents } from '../settings/enabledComponents';
import { resolveSettings } from '../settings/resolveSettings';
import type {
  LiveClusterbookCluster,
  LiveRegistration,
  RegistrationEnvironment,
} from '../types';
import {
  addressLeak,
  blockedDeletion,
  effectsOfDeregistering,
  effectsOfKeeping,
} from './deregistrationEffects';
import { kubeconfigEffects } from './kubeconfigEffects';

const KEEP = { id: 'keep', title: 'Stop managing, keep it registered' };
const DEREGISTER = { id: 'deregister', title: 'Deregister and release' };

// With any other reason, it may be registered by the time that its file goes.
const NEVER_REGISTERS: RegistrationReason[] = [
  'OwnedByOther',
  'AlreadyExists',
  'PoolMissing',
  'SettingMissing',
  'EnvironmentMissing',
  'CreateNotAllowed',
];

export function registrationReads(
  registration: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
): Read[] {
  const config = resolveSettings(registration, environment)
    .networkProviderConfig.value;
  return [
    pathOf(CLUSTERBOOK_CLUSTER, registration.metadata.name),
    pathOf(CLUSTERBOOK_PROVIDER_CONFIG, config),
  ].map(path => ({ source: 'operatorCluster', path }));
}

const policiesWith = (
  { spec }: LiveRegistration,
  ...more: string[]
): string[] => [...new Set([...(spec?.managementPolicies ?? []), ...more])];

function componentsOff(
  registration: LiveRegistration,
  composed: LiveClusterbookCluster | undefined,
): Preparation {
  const platform = patchOfFields(
    COMPONENTS.map(({ platform: id, key }) => ({
      segments: [id, key],
      value: false,
    })),
  );
  const { spec } = registration;
  // Without Update the labels would never change.
  const labelled = COMPONENTS.some(
    ({ label }) => composed?.spec.labels?.[label] === 'true',
  );
  const frozen =
    (labelled || enabledComponents(spec).length > 0) &&
    !spec?.managementPolicies?.includes('Update');
  const update = frozen && {
    managementPolicies: policiesWith(registration, 'Create', 'Update'),
  };
  return {
    id: 'components-off',
    title: 'Switch the components off',
    patch: { spec: { platform, ...update } },
    // Without the XR, nothing would carry the removal out.
    lagging: !registration.status || labelled,
  };
}

function allowDeletion(
  registration: LiveRegistration,
  releases: boolean,
  composed: LiveClusterbookCluster | undefined,
): Preparation {
  const managementPolicies = policiesWith(
    registration,
    'Create',
    'Update',
    'Delete',
  );
  return {
    id: 'allow-deletion',
    title: releases ? 'Allow deletion and release' : 'Allow deletion',
    patch: {
      spec: {
        managementPolicies,
        ...(releases && { network: { releaseOnDelete: true } }),
      },
    },
    lagging:
      !registration.status ||
      (composed
        ? releases && !composed.spec.releaseOnDelete
        : registration.status.reason === 'Updating'),
  };
}

function stillRegistered({ metadata }: LiveClusterbookCluster): string {
  return metadata.deletionTimestamp
    ? 'The operator is deregistering it.'
    : 'It is still registered. If it stays so, its file was removed before Delete had reached the cluster: register it again, and then decommission it.';
}

export function nothingToUndo(
  foreign: boolean,
  more: Effect[] = [],
): DecommissionMode[] {
  const text = foreign
    ? 'The cluster of this name is registered by someone else, and is not touched.'
    : 'Nothing is registered for it, so there is no address, DNS name or Argo CD Secret to remove.';
  const same = {
    effects: [{ subject: 'Registration', text }, ...more],
    warnings: [],
    preparations: [],
  };
  return [
    { ...KEEP, ...same },
    { ...DEREGISTER, ...same, presumed: true },
  ];
}

/** Without a file nothing can be prepared, so what is set decides, whatever the mode. */
function effectsWithoutFile(
  registration: LiveRegistration,
  composed: LiveClusterbookCluster | undefined,
): Effect[] {
  const deletes =
    composed?.metadata.deletionTimestamp ||
    policiesWith(registration).includes('Delete');
  return deletes
    ? effectsOfDeregistering(registration, composed, false)
    : effectsOfKeeping(registration, composed);
}

/** @param context - with the bodies of {@link registrationReads} */
export function registrationModes(
  registration: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
  { bodies: [body, providerConfig], inGit, clash }: DecommissionContext,
): DecommissionMode[] {
  const { metadata, spec, status } = registration;
  const existing = body as LiveClusterbookCluster | undefined;
  const owner = existing?.metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION];
  const inert =
    !status || NEVER_REGISTERS.some(reason => reason === status.reason);
  // The steps add Update, and so finish an adoption that lacked it.
  const ours = owner
    ? owner === `${metadata.namespace}/${metadata.name}`
    : spec?.adopt && !inert;
  const composed = ours ? existing : undefined;
  const kubeconfig = kubeconfigEffects(
    registration,
    environment,
    composed,
    inGit,
  );
  if (!composed && inert) {
    // With someone else's cluster under the name, the default Secret may be theirs.
    const isOwn = !existing || spec?.kubeconfigSecretRef;
    return nothingToUndo(Boolean(existing), isOwn ? kubeconfig : []);
  }

  const decided = inGit
    ? undefined
    : effectsWithoutFile(registration, composed);
  const settings = resolveSettings(registration, environment);
  const pool = settings.reservesAddress.value
    ? (composed?.spec.networkKey ?? settings.pool?.value)
    : undefined;
  const configName = settings.networkProviderConfig.value;
  const policies = policiesWith(registration);
  const forbidDeletion = {
    id: 'forbid-deletion',
    title: 'Make sure that deletion is off',
    patch: {
      spec: {
        managementPolicies: policies.filter(policy => policy !== 'Delete'),
      },
    },
  };
  const ifShared = (consequence: string): string[] =>
    inGit && clash?.certain ? [`${clash.text} ${consequence}`] : [];
  return [
    {
      ...KEEP,
      effects: [
        ...(decided ?? effectsOfKeeping(registration, composed)),
        ...kubeconfig,
      ],
      warnings: ifShared(
        'This cluster stays registered, so the clash can outlast its file. To end it, deregister this cluster, or change one of the two first.',
      ),
      preparations: [forbidDeletion],
    },
    {
      ...DEREGISTER,
      effects: [
        ...(decided ?? effectsOfDeregistering(registration, composed, true)),
        ...kubeconfig,
      ],
      warnings: [
        ...ifShared(
          'The other may still need what is removed here, or left for you to delete. Check it first.',
        ),
        ...(pool && composed && !composed.status?.ip
          ? [addressLeak(metadata.name, pool)]
          : []),
        // Once the resource is gone, the name that was read is only a guess.
        ...(pool &&
        composed?.spec.providerConfigRef?.name === configName &&
        !providerConfig
          ? [blockedDeletion(configName)]
          : []),
      ],
      preparations: [
        ...(spec?.existingSecretRef
          ? []
          : [componentsOff(registration, composed)]),
        allowDeletion(registration, Boolean(pool), composed),
      ],
      presumed:
        policies.includes('Delete') ||
        Boolean(composed?.metadata.deletionTimestamp),
      unfinished: composed && stillRegistered(composed),
    },
  ];
}
