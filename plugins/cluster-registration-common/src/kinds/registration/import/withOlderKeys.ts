import pickBy from 'lodash/pickBy';
import type { Catalogue } from '../../../engine/components/Catalogue';
import type { Finding } from '../../../engine/findings/Finding';
import { infoAt, warningAt } from '../../../engine/findings/findings';
import {
  CLUSTER_TYPE_LABEL,
  OPERATOR_ANNOTATIONS,
  OPERATOR_LABELS,
} from '../catalogue/reservedKeys';
import type { ClusterbookClusterSpec } from '../types';
import type { SecretMetadata } from './generated/requests';
import type { ObservedSet } from './types';
import { withObservedSwitches } from './withObservedSwitches';

function olderKeys(
  onSecret: Record<string, string>,
  inSpec: Record<string, string> = {},
  operators: readonly string[],
): Record<string, string> {
  return pickBy(
    onSecret,
    (_, key) => !Object.hasOwn(inSpec, key) && !operators.includes(key),
  );
}

/**
 * The spec as Argo CD sees it. The operator never removes a key from its
 * Secret, so one that left the spec long ago still counts.
 */
export function withOlderKeys(
  spec: ClusterbookClusterSpec,
  secrets: readonly SecretMetadata[],
  sets: readonly ObservedSet[] | undefined,
  catalogue: Catalogue,
): { spec: ClusterbookClusterSpec; findings: Finding[] } {
  // In enrich mode no label is a switch, and the Secret's own keys are not ours.
  if (spec.existingSecretRef) {
    return { spec, findings: [] };
  }
  const name = `cluster-${spec.clusterName}`;
  const namespace = spec.argocdNamespace || 'argocd';
  const secret = secrets.find(
    each => each.name === name && (each.namespace ?? namespace) === namespace,
  );
  if (!secret && sets) {
    return withObservedSwitches(spec, sets, catalogue);
  }
  if (!secret) {
    const finding: Finding = warningAt(
      'spec.labels',
      'secret-not-seen',
      `The Argo CD Secret ${namespace}/${name} may hold older labels, since the operator never removes one. They decide what is installed today, and the import would overwrite them. Argo CD’s Applications were not compared.`,
      `Supply its metadata: kubectl get secret -n ${namespace} ${name} -o jsonpath='{.metadata}'`,
    );
    return { spec, findings: [finding] };
  }

  const labels = olderKeys(secret.labels, spec.labels, [
    ...OPERATOR_LABELS,
    CLUSTER_TYPE_LABEL,
  ]);
  const annotations = olderKeys(
    secret.annotations,
    spec.annotations,
    OPERATOR_ANNOTATIONS,
  );
  const keys = Object.keys({ ...labels, ...annotations });
  const finding: Finding = infoAt(
    'spec.labels',
    'older-keys',
    keys.length
      ? `Only the Argo CD Secret has ${keys.join(', ')}. The registration keeps their effect.`
      : 'The Argo CD Secret holds no older labels or annotations.',
  );
  return {
    spec: {
      ...spec,
      labels: { ...labels, ...spec.labels },
      annotations: { ...annotations, ...spec.annotations },
    },
    findings: [finding],
  };
}
