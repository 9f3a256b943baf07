import type { JsonObject } from '@backstage/types';
import { formatPath } from '../findings/fieldPath';
import type { Finding } from '../findings/Finding';
import { errorAt } from '../findings/findings';
import { DECOMMISSION_ANNOTATION } from './annotations';
import { objectOf, own } from './json';

type MetadataMap = 'labels' | 'annotations';

// Their writers read them back, to tell whose a resource is and what state it is in.
const WRITERS: Record<MetadataMap, Record<string, string>> = {
  labels: {
    'argocd.argoproj.io/instance': 'Argo CD',
    'kustomize.toolkit.fluxcd.io/name': 'Flux',
    'kustomize.toolkit.fluxcd.io/namespace': 'Flux',
    'crossplane.io/composite': 'Crossplane',
    'crossplane.io/claim-name': 'Crossplane',
    'crossplane.io/claim-namespace': 'Crossplane',
  },
  annotations: {
    [DECOMMISSION_ANNOTATION]: 'decommissioning',
    'argocd.argoproj.io/tracking-id': 'Argo CD',
    'crossplane.io/composition-resource-name': 'Crossplane',
    'kubectl.kubernetes.io/last-applied-configuration': 'kubectl',
  },
};

/** Who alone writes this key of a resource's metadata, if anyone. */
export function writerOf(map: MetadataMap, key: string): string | undefined {
  return own(WRITERS[map], key);
}

/** Refuses a manifest or a patch that sets such a key, unless it comes from that key's writer. Removing one is allowed. */
export function checkOwnedKeys(
  { metadata }: JsonObject,
  from?: string,
): Finding[] {
  return (['labels', 'annotations'] as const).flatMap(map =>
    Object.entries(objectOf(objectOf(metadata)[map])).flatMap(
      ([key, value]) => {
        const writer = value !== null && writerOf(map, key);
        return writer && writer !== from
          ? errorAt(
              formatPath(['metadata', map, key]),
              'reserved-key',
              `Only ${writer} sets this key.`,
              'Leave it out.',
            )
          : [];
      },
    ),
  );
}
