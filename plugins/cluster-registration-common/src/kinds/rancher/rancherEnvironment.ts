import type { JsonObject } from '@backstage/types';
import get from 'lodash/get';
import type { ProfileContext } from '../../engine/profile/hooks/ProfileContext';
import { selectEnvironment } from '../registration/settings/selectEnvironment';
import { VSPHERE_SETTINGS } from './constants';

/** What an environment says about Rancher. */
export type RancherEnvironment = {
  /** The versions that the platform team offers, the suggested one first. */
  kubernetesVersions: string[];
  /** The values under `rancher.vsphere` that machine pools need and do not find. */
  missingPlacement: string[];
};

/**
 * Nothing when the EnvironmentConfigs are not known. They have no schema, so
 * only strings count, as in the Composition.
 */
export function rancherEnvironment(
  spec: JsonObject | undefined,
  { related }: ProfileContext,
): RancherEnvironment | undefined {
  if (!related) {
    return undefined;
  }
  const data = selectEnvironment(spec, related);
  const isText = (value: unknown): value is string =>
    typeof value === 'string' && value !== '';
  const versions: unknown = get(data, 'rancher.kubernetesVersions');
  return {
    kubernetesVersions: Array.isArray(versions) ? versions.filter(isText) : [],
    missingPlacement: VSPHERE_SETTINGS.required.filter(
      key => !isText(get(data, ['rancher', 'vsphere', key])),
    ),
  };
}
