import union from 'lodash/union';
import uniq from 'lodash/uniq';
import { isSelectedBy, switchPath } from '../../../engine/components/labels';
import { setComponents } from '../../../engine/components/switchComponent';
import { patchOfFields } from '../../../engine/manifest/fields';
import type {
  DecommissionContext,
  DecommissionMode,
  Effect,
  Preparation,
} from '../../../engine/profile/hooks/Decommissioning';
import type { Read } from '../../../engine/profile/hooks/Lookup';
import { pathOf } from '../../../engine/profile/hooks/mustExist';
import {
  CLUSTERBOOK_CLUSTER,
  CLUSTERBOOK_PROVIDER_CONFIG,
  REGISTRATION_OWNER_ANNOTATION,
} from '../constants';
import type { RegistrationReason } from '../reasons';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import type { LiveClusterbookCluster } from '../types';
import {
  WORKLOADS,
  addressLeak,
  blockedDeletion,
  effectsOfDeregistering,
  effectsOfKeeping,
  isRegistered,
} from './deregistrationEffects';
import { kubeconfigEffects } from './kubeconfigEffects';
import type { ComposedRegistration } from './types';

const KEEP = { id: 'keep', title: 'Stop managing, keep it registered' };
const DEREGISTER = { id: 'deregister', title: 'Deregister and release' };
const ABANDON = {
  id: 'abandon',
  title: 'Deregister a cluster that is gone',
  abandons: true,
};
const ABANDONED =
  'If Argo CD does not reach the cluster, nothing is uninstalled: whatever still runs there stays, and may go on using its address.';

// With any other reason, it may be registered by the time that its file goes.
const NEVER_REGISTERS: RegistrationReason[] = [
  'OwnedByOther',
  'AlreadyExists',
  'PoolMissing',
  'SettingMissing',
  'EnvironmentMissing',
  'CreateNotAllowed',
];

export function registrationReads({
  manifest,
  networkProviderConfig,
}: ResolvedRegistration): Read[] {
  return [
    pathOf(CLUSTERBOOK_CLUSTER, manifest.metadata.name),
    pathOf(CLUSTERBOOK_PROVIDER_CONFIG, networkProviderConfig.value),
  ].map(path => ({ source: 'operatorCluster', path }));
}

function componentsOff(registration: ComposedRegistration): Preparation {
  const { manifest, spec, enabled, composed, inherited } = registration;
  const { components } = registration.components.catalogue;
  const labels = composed?.spec.labels;
  // A plain label that selects nothing is not switched off, so it is not waited for.
  const labelled = components.some(
    each =>
      labels &&
      (isSelectedBy(each, labels) ||
        (each.label in labels &&
          labels[each.label] === each.values.on &&
          !(each.label in registration.labels))),
  );
  // Without Update the labels would never change.
  const frozen =
    (labelled || enabled.length > 0) &&
    !spec.managementPolicies?.includes('Update');
  const policies = union(spec.managementPolicies, ['Create', 'Update']);
  const patch = patchOfFields([
    // These take care of components that a plain label switches on.
    ...setComponents(registration, manifest, [], inherited).edits,
    ...components.map(each => ({
      segments: switchPath(registration, each),
      value: false,
    })),
    ...(frozen
      ? [{ segments: ['spec', 'managementPolicies'], value: policies }]
      : []),
  ]);
  return {
    id: 'components-off',
    title: 'Switch the components off',
    patch,
    // Without the XR, nothing would carry the removal out.
    lagging: !manifest.status || labelled,
    // Until then, a cluster of that name in Argo CD is somebody else's.
    uninstalls:
      isRegistered(registration) || Boolean(composed?.status?.secretName),
  };
}

function allowDeletion(
  { manifest: { spec, status }, composed }: ComposedRegistration,
  releases: boolean,
): Preparation {
  const needed = ['Create', 'Update', 'Delete'];
  return {
    id: 'allow-deletion',
    title: releases ? 'Allow deletion and release' : 'Allow deletion',
    patch: {
      spec: {
        managementPolicies: union(spec?.managementPolicies, needed),
        ...(releases && { network: { releaseOnDelete: true } }),
      },
    },
    lagging:
      !status ||
      (composed
        ? releases && !composed.spec.releaseOnDelete
        : status.reason === 'Updating'),
  };
}

function stillRegistered({ metadata }: LiveClusterbookCluster): string {
  return metadata.deletionTimestamp
    ? 'The operator is deregistering it.'
    : 'It is still registered. If it stays so, its file was removed before Delete had reached the cluster: register it again, and then decommission it.';
}

/** Argo CD can never finish uninstalling from a cluster that is gone, so there is a mode that does not wait for that. */
function modesOf(
  keep: DecommissionMode,
  deregister: DecommissionMode,
  { inGit, readsArgoCd }: DecommissionContext,
): DecommissionMode[] {
  const uninstalls =
    inGit && deregister.preparations.some(each => each.uninstalls);
  const abandon = {
    ...deregister,
    ...ABANDON,
    presumed: false,
    effects: deregister.effects.map(({ subject, text }) => ({
      subject,
      text:
        uninstalls && subject === WORKLOADS
          ? `${ABANDONED} Otherwise: ${text}`
          : text,
    })),
  };
  return readsArgoCd ? [keep, deregister, abandon] : [keep, deregister];
}

export function nothingToUndo(
  foreign: boolean,
  context: DecommissionContext,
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
  return modesOf(
    { ...KEEP, ...same },
    { ...DEREGISTER, ...same, presumed: true },
    context,
  );
}

/** @param context - with the bodies of {@link registrationReads} */
export function registrationModes(
  resolved: ResolvedRegistration,
  context: DecommissionContext,
): DecommissionMode[] {
  const {
    bodies: [body, providerConfig],
    inGit,
    clash,
  } = context;
  const { metadata, spec, status } = resolved.manifest;
  const existing = body as LiveClusterbookCluster | undefined;
  const owner = existing?.metadata.annotations?.[REGISTRATION_OWNER_ANNOTATION];
  const inert =
    !status || NEVER_REGISTERS.some(reason => reason === status.reason);
  // The steps add Update, and so finish an adoption that lacked it.
  const ours = owner
    ? owner === `${metadata.namespace}/${metadata.name}`
    : spec?.adopt && !inert;
  const composed = ours ? existing : undefined;
  const off = componentsOff({ ...resolved, composed });
  const whenSwitchedOff = context.whenSwitchedOff?.(off.patch);
  const registration = { ...resolved, composed, whenSwitchedOff };
  const kubeconfig = kubeconfigEffects(registration, inGit);
  if (!composed && inert) {
    // With someone else's cluster under the name, the default Secret may be theirs.
    const isOwn = !existing || spec?.kubeconfigSecretRef;
    return nothingToUndo(Boolean(existing), context, isOwn ? kubeconfig : []);
  }

  const policies = uniq(spec?.managementPolicies);
  const deletes =
    policies.includes('Delete') ||
    Boolean(composed?.metadata.deletionTimestamp);
  // Without a file nothing can be prepared, so what is set decides, whatever the mode.
  const effectsIf = (deregisters: boolean): Effect[] => [
    ...((inGit ? deregisters : deletes)
      ? effectsOfDeregistering(registration, inGit)
      : effectsOfKeeping(registration)),
    ...kubeconfig,
  ];
  const pool = resolved.reservesAddress.value
    ? (composed?.spec.networkKey ?? resolved.pool?.value)
    : undefined;
  const configName = resolved.networkProviderConfig.value;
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
  return modesOf(
    {
      ...KEEP,
      effects: effectsIf(false),
      warnings: ifShared(
        'This cluster stays registered, so the clash can outlast its file. To end it, deregister this cluster, or change one of the two first.',
      ),
      preparations: [forbidDeletion],
    },
    {
      ...DEREGISTER,
      effects: effectsIf(true),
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
        ...(spec?.existingSecretRef ? [] : [off]),
        allowDeletion(registration, Boolean(pool)),
      ],
      presumed: deletes,
      deregisters: Boolean(isRegistered(registration)),
      unfinished: composed && stillRegistered(composed),
    },
    context,
  );
}
