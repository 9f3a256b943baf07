import type { Composition } from '@cluster-registration/crossplane';
import { inCheckout } from '../checkout';
import { readManifests } from '../kubernetes/readManifests';
import type { ResourceRef } from '../kubernetes/types';

/** The worked example of an API of one's own, as it is shipped. */
export function readDatabaseExample(): {
  manifests: ResourceRef[];
  composition: Composition;
} {
  const apis = readManifests(inCheckout('examples/database/package/apis'));
  const isComposition = ({ kind }: ResourceRef): boolean =>
    kind === 'Composition';
  return {
    manifests: [
      ...apis.filter(each => !isComposition(each)),
      ...readManifests(inCheckout('examples/database')),
    ],
    composition: apis.find(isComposition) as unknown as Composition,
  };
}
