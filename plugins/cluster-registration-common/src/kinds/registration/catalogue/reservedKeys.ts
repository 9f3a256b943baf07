import pickBy from 'lodash/pickBy';
import type { Catalogue } from '../../../engine/components/Catalogue';
import { reservedKeys } from '../../../engine/components/labels';
import { CLUSTERBOOK_CLUSTER } from '../constants';

const CLUSTERBOOK = CLUSTERBOOK_CLUSTER.group;

/** The label behind `spec.autoProject`. */
export const AUTO_PROJECT_LABEL = 'auto-project';

/** The label behind `spec.clusterType`. */
export const CLUSTER_TYPE_LABEL = `${CLUSTERBOOK}/cluster-type`;

/** The labels that the operator writes. */
export const OPERATOR_LABELS: readonly string[] = [
  'argocd.argoproj.io/secret-type',
  `${CLUSTERBOOK}/allocation-ip`,
  `${CLUSTERBOOK}/allocation-zone`,
];

export const OPERATOR_ANNOTATIONS: readonly string[] = [
  'cluster-name',
  'ip',
  'fqdn',
  'zone',
  'lb-range-start',
  'lb-range-stop',
  'kubeconfig-hash',
].map(name => `${CLUSTERBOOK}/${name}`);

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

export function withoutReserved(
  map: Record<string, string> | undefined,
  { typed, operator }: ReservedKeys,
): Record<string, string> {
  return pickBy(
    map,
    (_, key) => !typed.includes(key) && !operator.includes(key),
  );
}
