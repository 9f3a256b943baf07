import pickBy from 'lodash/pickBy';
import type { Catalogue } from '../../../engine/components/Catalogue';
import { reservedKeys } from '../../../engine/components/labels';
import { CLUSTERBOOK_CLUSTER } from '../constants';
import { COMPONENTS } from './components';
import { PLATFORMS } from './platforms';
import { COMPONENT_SETTINGS } from './settings';

const CLUSTERBOOK = CLUSTERBOOK_CLUSTER.group;

/** The label behind `spec.autoProject`. */
export const AUTO_PROJECT_LABEL = 'auto-project';

/** The label behind `spec.clusterType`. */
export const CLUSTER_TYPE_LABEL = `${CLUSTERBOOK}/cluster-type`;

/**
 * A second label that the NFS StorageClass waits for. Only its presence
 * counts, so it is never written as "false".
 */
export const NFS_GATE = {
  component: 'storage.nfsCsiStorageclasses',
  label: 'storage-platform.stuttgart-things.com/nfs-config',
} as const;

/** The keys that `spec.labels` may not name, by who writes them. */
export const RESERVED_LABELS: Readonly<
  Record<'typed' | 'operator', readonly string[]>
> = {
  typed: [
    AUTO_PROJECT_LABEL,
    NFS_GATE.label,
    CLUSTER_TYPE_LABEL,
    ...PLATFORMS.map(platform => platform.label),
    ...COMPONENTS.map(component => component.label),
  ],
  operator: [
    'argocd.argoproj.io/secret-type',
    `${CLUSTERBOOK}/allocation-ip`,
    `${CLUSTERBOOK}/allocation-zone`,
  ],
};

/** The keys that `spec.annotations` may not name, by who writes them. */
export const RESERVED_ANNOTATIONS: typeof RESERVED_LABELS = {
  typed: COMPONENT_SETTINGS.map(setting => setting.annotation),
  operator: [
    'cluster-name',
    'ip',
    'fqdn',
    'zone',
    'lb-range-start',
    'lb-range-stop',
    'kubeconfig-hash',
  ].map(name => `${CLUSTERBOOK}/${name}`),
};

export function withoutReserved(
  map: Record<string, string> | undefined,
  { typed, operator }: typeof RESERVED_LABELS,
): Record<string, string> {
  return pickBy(
    map,
    (_, key) => !typed.includes(key) && !operator.includes(key),
  );
}

/** The labels that the operator writes. */
export const OPERATOR_LABELS: readonly string[] = RESERVED_LABELS.operator;

export const OPERATOR_ANNOTATIONS: readonly string[] =
  RESERVED_ANNOTATIONS.operator;

/** By who writes them. */
export type ReservedKeys = Record<'typed' | 'operator', readonly string[]>;

type ByMap = Record<'labels' | 'annotations', ReservedKeys>;

const known = new WeakMap<Catalogue, ByMap>();

/** The keys that `spec.labels` and `spec.annotations` may not name. */
export function reservedKeysOf(catalogue: Catalogue): ByMap {
  let keys = known.get(catalogue);
  if (!keys) {
    const { labels, annotations } = reservedKeys(catalogue);
    keys = {
      labels: {
        typed: [AUTO_PROJECT_LABEL, CLUSTER_TYPE_LABEL, ...labels],
        operator: OPERATOR_LABELS,
      },
      annotations: { typed: annotations, operator: OPERATOR_ANNOTATIONS },
    };
    known.set(catalogue, keys);
  }
  return keys;
}
