import { inCheckout } from '../checkout';
import { readManifests } from '../kubernetes/readManifests';
import type { ResourceRef } from '../kubernetes/types';

/** The CRDs of Application, ApplicationSet and AppProject, for `installCrds` or a sandbox's `manifests`. */
export function argoCdCrds(): ResourceRef[] {
  return readManifests(inCheckout('packages/sandbox/manifests/argocd/crds'));
}
