import once from 'lodash/once';
import pickBy from 'lodash/pickBy';
import type {
  Catalogue,
  InheritedValues,
  PlatformComponent,
  ProfileComponents,
} from '../../../engine/components/Catalogue';
import {
  componentLabels,
  componentsOn,
  toggledComponents,
} from '../../../engine/components/labels';
import { settingValues } from '../../../engine/components/settings';
import { registrationComponents } from '../catalogue/registrationComponents';
import {
  AUTO_PROJECT_LABEL,
  reservedKeysOf,
  withoutReserved,
} from '../catalogue/reservedKeys';
import type { ClusterRegistrationSpec } from '../generated/types';
import type { LiveRegistration, RegistrationEnvironment } from '../types';
import {
  type Resolved,
  type ResolvedSettings,
  resolveSettings,
} from './resolveSettings';

/** A registration with the values that will apply to it. */
export type ResolvedRegistration = ResolvedSettings & {
  manifest: LiveRegistration;
  spec: ClusterRegistrationSpec;
  /** Undefined when it is not known. */
  environment: RegistrationEnvironment | undefined;
  components: ProfileComponents;
  /** What the environment may give to this cluster. */
  inherited: InheritedValues;
  /** By a toggle or by a plain label. */
  enabled: PlatformComponent[];
  /** The value of `pool`, if an address is reserved from it. */
  addressPool: string | undefined;
  /** The settings that reach the cluster, by path, as in `vault.server`. */
  componentSettings: Record<string, Resolved<string> | undefined>;
  /** `spec.labels` over the environment's. */
  labels: Record<string, string>;
  /** `spec.annotations` over the environment's. */
  annotations: Record<string, string>;
  /** What the operator is given: `labels`, and those of the switches. */
  allLabels: Record<string, string>;
  /** The same for `annotations`, and the settings. */
  allAnnotations: Record<string, string>;
};

export function resolveRegistration(
  manifest: LiveRegistration,
  environment: RegistrationEnvironment | undefined,
  catalogue: Catalogue,
): ResolvedRegistration {
  const settings = resolveSettings(manifest, environment);
  const { reservesAddress, pool, existingSecret } = settings;
  const spec = manifest.spec ?? {};
  const profile = { components: registrationComponents(catalogue) };
  const reserved = reservedKeysOf(catalogue);
  const inherited = {
    // The operator prefixes keys in enrich mode, and two slashes are invalid.
    labels: pickBy(
      withoutReserved(environment?.labels, reserved.labels),
      (_, key) => !existingSecret || !key.includes('/'),
    ),
    annotations: withoutReserved(
      environment?.annotations,
      reserved.annotations,
    ),
    settings: environment?.settings,
  };
  const labels = { ...inherited.labels, ...spec.labels };
  const annotations = { ...inherited.annotations, ...spec.annotations };
  // A row of the fleet needs neither, and they grow with the catalogue.
  const allLabels = once(() =>
    // With that prefix no label is a switch, either.
    existingSecret
      ? labels
      : {
          [AUTO_PROJECT_LABEL]: String(spec.autoProject ?? true),
          ...componentLabels(profile, manifest, inherited),
        },
  );
  const withSettings = once(() => {
    const values = settingValues(profile, manifest, inherited);
    const byPath: ResolvedRegistration['componentSettings'] = {};
    const all = { ...annotations };
    for (const { path, annotation } of catalogue.settings) {
      const found = values.get(path);
      if (found) {
        const source = found.inherited ? 'environment' : 'manifest';
        byPath[path] = { value: found.value, source };
        all[annotation] = found.value;
      }
    }
    return { byPath, all };
  });
  return {
    ...settings,
    ...profile,
    manifest,
    spec,
    environment,
    inherited,
    enabled: existingSecret
      ? toggledComponents(profile, manifest)
      : componentsOn(profile, manifest, inherited),
    addressPool: reservesAddress.value ? pool?.value : undefined,
    labels,
    annotations,
    get allLabels() {
      return allLabels();
    },
    get allAnnotations() {
      return withSettings().all;
    },
    get componentSettings() {
      return withSettings().byPath;
    },
  };
}
