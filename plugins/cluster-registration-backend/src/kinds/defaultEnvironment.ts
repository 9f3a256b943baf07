import type { JsonObject } from '@backstage/types';
import {
  ENVIRONMENT_LABEL,
  type LiveResource,
  type RegistrationEnvironment,
  resolveSettings,
  selectEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Account } from '../kubernetes/Account';

export const DEFAULT_ENVIRONMENT = `${ENVIRONMENT_LABEL}=default`;

/** Its EnvironmentConfigs, and their merged data. */
export type DefaultEnvironment = {
  configs: LiveResource[];
  data: RegistrationEnvironment;
};

/** Asks the cluster, as the index keeps what it last saw. */
export async function readDefaultEnvironment(
  backend: Account,
): Promise<DefaultEnvironment> {
  const list = await backend.read<{ items: LiveResource[] }>(
    `/apis/apiextensions.crossplane.io/v1beta1/environmentconfigs?labelSelector=${encodeURIComponent(DEFAULT_ENVIRONMENT)}`,
  );
  const configs = list?.items ?? [];
  return { configs, data: selectEnvironment(undefined, configs) };
}

/** What a registration that sets nothing gets. */
export function settingsIn(
  environment: JsonObject,
): ReturnType<typeof resolveSettings> {
  return resolveSettings(
    { apiVersion: '', kind: '', metadata: { name: '' } },
    environment,
  );
}
