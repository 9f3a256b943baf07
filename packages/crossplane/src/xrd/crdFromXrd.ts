import { crdsFromXrd } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Crd, Xrd } from '../types';

/** The CRD of an XRD's composite. */
export function crdFromXrd(xrd: Xrd): Crd {
  return crdsFromXrd(xrd)[0];
}
