import get from 'lodash/get';
import type { Manifest } from '../../engine/manifest/types';
import { KUBECONFIG_DEFAULTS } from './constants';
import type { ClusterSpec } from './generated/types';

type VaultEntry = {
  store: string;
  /** With `{namespace}` and `{entry}` to fill in. */
  importPath: string;
  entry: string;
  property: string;
};

/** Where a Cluster with the source Vault finds its kubeconfig. */
export function vaultEntryOf(
  { metadata, spec }: Manifest,
  environment: object | undefined,
): VaultEntry {
  const { vault } = spec as ClusterSpec;
  const [store, importPath] = (['store', 'importPath'] as const).map(key => {
    const value: unknown = get(environment, ['kubeconfigs', key]);
    return (typeof value === 'string' && value) || KUBECONFIG_DEFAULTS[key];
  });
  const entry = importPath
    .replaceAll('{namespace}', () => metadata.namespace ?? 'default')
    .replaceAll('{entry}', () => vault?.entry ?? metadata.name);
  return {
    store,
    importPath,
    entry,
    property: vault?.property ?? 'kubeconfig',
  };
}
