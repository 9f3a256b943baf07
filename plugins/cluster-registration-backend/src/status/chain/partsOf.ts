import type { LiveResource } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { get, isMatch } from 'lodash';
import { z } from 'zod';

// These become parts of a URL, and anyone who can commit can write them.
const segment = z.string().regex(/^\w[\w.:-]*$/);
const reference = z.object({
  apiVersion: z.string().regex(/^(\w[\w.-]*\/)?\w+$/),
  kind: segment,
  name: segment,
  namespace: segment.optional(),
});

export type Part = z.infer<typeof reference> & {
  /** How its parent came by it. What an Object carries may be in another cluster. */
  relation: 'composed' | 'claimed' | 'carried';
};

/** Whether it is provider-kubernetes' wrapper, whose manifests can hold a Secret's data. */
export function isProviderObject({ apiVersion, kind }: LiveResource): boolean {
  return (
    kind === 'Object' && /^kubernetes\.(m\.)?crossplane\.io\//.test(apiVersion)
  );
}

function candidatesOf(resource: LiveResource): [Part['relation'], unknown[]] {
  const at = (path: string): unknown => get(resource, path);
  if (isProviderObject(resource)) {
    const manifest = 'spec.forProvider.manifest';
    const carried = {
      apiVersion: at(`${manifest}.apiVersion`),
      kind: at(`${manifest}.kind`),
      name: at(`${manifest}.metadata.name`) ?? resource.metadata.name,
      namespace: at(`${manifest}.metadata.namespace`),
    };
    return ['carried', [carried]];
  }
  // Crossplane 2 moved its fields under spec.crossplane, but not those of claims and their XRs.
  const composed =
    at('spec.crossplane.resourceRefs') ?? at('spec.resourceRefs');
  return Array.isArray(composed)
    ? ['composed', composed]
    : ['claimed', [at('spec.resourceRef')]];
}

/** What a resource says was made for it. */
export function partsOf(resource: LiveResource): Part[] {
  const [relation, candidates] = candidatesOf(resource);
  const { namespace } = resource.metadata;
  return candidates.flatMap(candidate => {
    const { data } = reference.safeParse(candidate);
    // A namespaced XR composes only in its own namespace.
    const own = relation === 'composed' && namespace ? { namespace } : {};
    return data ? [{ ...data, ...own, relation }] : [];
  });
}

/** An Object that may not update, and finds its annotations missing, has met somebody else's resource of that name. */
function onlyObserves(object: LiveResource, found: LiveResource): boolean {
  const policies: unknown = get(object, 'spec.managementPolicies');
  const wanted: unknown = get(
    object,
    'spec.forProvider.manifest.metadata.annotations',
  );
  return (
    Array.isArray(policies) &&
    !policies.some(policy => policy === '*' || policy === 'Update') &&
    !isMatch(found.metadata.annotations ?? {}, wanted ?? {})
  );
}

/** Whether the part names its parent in turn. Without that, a reference would open any resource to view. */
export function belongsTo(
  parent: LiveResource,
  { relation }: Part,
  part: LiveResource,
): boolean {
  const { uid, name, namespace } = parent.metadata;
  if (relation === 'claimed') {
    const claim = (field: string): unknown =>
      get(part, ['spec', 'claimRef', field]);
    return (
      claim('kind') === parent.kind &&
      claim('name') === name &&
      claim('namespace') === namespace
    );
  }
  return relation === 'carried'
    ? !onlyObserves(parent, part)
    : Boolean(
        part.metadata.ownerReferences?.some(owner => uid && owner.uid === uid),
      );
}
