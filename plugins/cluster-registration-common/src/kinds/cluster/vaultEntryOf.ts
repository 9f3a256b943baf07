import get from 'lodash/get';
import type { Manifest } from '../../engine/manifest/types';
import { KUBECONFIG_DEFAULTS } from './constants';
import type { ClusterSpec } from './generated/types';
import { importPathOf } from './importPath';

/** Where a Cluster with the source Vault finds its kubeconfig. */
export function vaultEntryOf(
  { metadata, spec }: Manifest,
  environment: object | undefined,
): { store: string; entry: string; property: string } {
  const { vault } = spec as ClusterSpec;
  const store: unknown = get(environment, 'kubeconfigs.store');
  return {
    store: (typeof store === 'string' && store) || KUBECONFIG_DEFAULTS.store,
    entry: importPathOf(environment)
      .replaceAll('{namespace}', () => metadata.namespace ?? 'default')
      .replaceAll('{entry}', () => vault?.entry ?? metadata.name),
    property: vault?.property ?? 'kubeconfig',
  };
}
