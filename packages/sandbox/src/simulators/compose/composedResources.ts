import { createHash } from 'node:crypto';
import type { ReconcileContext } from '../../controller/startController';
import { refTo } from '../../kubernetes/kinds';
import type { Kind, Resource } from '../../kubernetes/types';

export type ComposedRef = Kind & { name: string; namespace?: string };

export type Composite = Resource<{
  crossplane?: {
    compositionRef?: { name: string };
    resourceRefs?: ComposedRef[];
  };
}>;

export const COMPOSITE_LABEL = 'crossplane.io/composite';
const NAME_ANNOTATION = 'crossplane.io/composition-resource-name';

/** The resources that an XR controls, by their names in the Composition. */
export async function observeComposed(
  xr: Composite,
  { get }: ReconcileContext,
): Promise<Record<string, Resource>> {
  const observed: Record<string, Resource> = {};
  for (const ref of xr.spec?.crossplane?.resourceRefs ?? []) {
    const namespace = xr.metadata.namespace ?? ref.namespace;
    const resource = await get(refTo(ref, ref.name, namespace));
    const { annotations, ownerReferences } = resource?.metadata ?? {};
    const name = annotations?.[NAME_ANNOTATION];
    const isOurs = ownerReferences?.some(({ uid }) => uid === xr.metadata.uid);
    if (resource && name && isOurs) {
      observed[name] = resource;
    }
  }
  return observed;
}

/** Adds what Crossplane adds to a function's output: name, namespace, owner and its own markers. */
export function asComposed(
  xr: Composite,
  nameInComposition: string,
  desired: Resource,
): Resource {
  const { apiVersion, kind } = xr;
  const { name, namespace, labels, uid = '' } = xr.metadata;
  const rootName = labels?.[COMPOSITE_LABEL] ?? name;
  const suffix = createHash('sha256')
    .update(`${uid}${nameInComposition}`)
    .digest('hex')
    .slice(0, 12);
  return {
    ...desired,
    metadata: {
      ...desired.metadata,
      name: desired.metadata?.name ?? `${rootName.slice(0, 50)}-${suffix}`,
      namespace: namespace ?? desired.metadata?.namespace,
      labels: { ...desired.metadata?.labels, [COMPOSITE_LABEL]: rootName },
      annotations: {
        ...desired.metadata?.annotations,
        [NAME_ANNOTATION]: nameInComposition,
      },
      ownerReferences: [
        {
          apiVersion,
          kind,
          name,
          uid,
          controller: true,
          blockOwnerDeletion: true,
        },
      ],
    },
  };
}

/** The entry for `spec.crossplane.resourceRefs`, where a namespaced XR leaves the namespace out. */
export function composedRef(xr: Composite, resource: Resource): ComposedRef {
  const { apiVersion, kind, metadata } = resource;
  const ref = { apiVersion, kind, name: metadata.name };
  return xr.metadata.namespace || !metadata.namespace
    ? ref
    : { ...ref, namespace: metadata.namespace };
}
