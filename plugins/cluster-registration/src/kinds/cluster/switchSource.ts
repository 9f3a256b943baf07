import type { JsonObject } from '@backstage/types';
import type {
  ClusterSpec,
  RancherEnvironment,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import omit from 'lodash/omit';
import { firstAnswers } from '../rancher/firstAnswers';

const COMPONENTS = ['platform', 'settings'];

/** The fields that only some sources can have. */
export const FIELDS_OF: Record<ClusterSpec['source'], string[]> = {
  Rancher: ['rancher', ...COMPONENTS],
  Vault: ['vault', 'server', ...COMPONENTS],
  ArgoCD: ['existingSecretRef', 'server'],
};

/** The spec with another source, and without the answers that this one cannot have. */
export function switchSource(
  spec: JsonObject,
  source: ClusterSpec['source'],
  {
    argoSecret,
    environment,
  }: { argoSecret: JsonObject; environment?: RancherEnvironment },
): JsonObject {
  const rest = {
    ...omit(spec, 'rancher', 'vault', 'existingSecretRef'),
    source,
  };
  const bySource: Record<ClusterSpec['source'], JsonObject> = {
    Rancher: { ...omit(rest, 'server'), rancher: firstAnswers(environment) },
    Vault: rest,
    ArgoCD: {
      ...omit(rest, 'platform', 'settings'),
      existingSecretRef: argoSecret,
    },
  };
  return bySource[source];
}
