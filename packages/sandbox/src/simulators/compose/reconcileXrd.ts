import {
  type Crd,
  crdFromXrd,
  type Xrd,
} from '@cluster-registration/crossplane';
import { isEqual } from 'lodash';
import type { KubernetesClient } from '../../kubernetes/KubernetesClient';

const schemasOf = (crd?: Crd) => crd?.spec.versions.map(({ schema }) => schema);

/** Keeps the CRD at the XRD's schema, as Crossplane does. */
export async function reconcileXrd(
  xrd: Xrd,
  client: KubernetesClient,
): Promise<void> {
  const crd = crdFromXrd(xrd);
  // Applying has the API server compile every rule again, even if nothing differs.
  if (!isEqual(schemasOf(await client.get<Crd>(crd)), schemasOf(crd))) {
    await client.apply(crd);
  }
}
