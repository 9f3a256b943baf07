import { mapValues, pickBy } from 'lodash';
import type { ClusterbookSpec } from './ClusterbookCluster';

/**
 * What the operator does to a spec in passing, as a merge patch. It adds its
 * finalizer by writing the whole resource back from a Go struct, which leaves
 * out what is false and always has a provider config reference.
 */
export function rewriteSpec(spec: ClusterbookSpec): object {
  const falseFields = pickBy(spec, value => value === false);
  return {
    ...mapValues(falseFields, () => null),
    providerConfigRef: { name: spec.providerConfigRef?.name ?? '' },
  };
}
