import type { Grant } from './TargetView';

/**
 * The grant under which the requester acts on a resource: a privileged one, or the owner's.
 * A resource whose owner is missing, or may not use the namespace, falls to whoever may.
 *
 * @param owners - the teams that may use the namespace, where they are known
 */
export function actingGrant(
  grants: Grant[],
  { namespace, owner }: { namespace?: string; owner?: string },
  owners?: string[],
): Grant | undefined {
  const here = grants.filter(
    ({ namespaces }) => !namespace || namespaces.includes(namespace),
  );
  const orphaned = owners && (!owner || !owners.includes(owner));
  return (
    here.find(grant => grant.privileged) ??
    here.find(grant => grant.owner === owner) ??
    (orphaned && namespace ? here[0] : undefined)
  );
}
