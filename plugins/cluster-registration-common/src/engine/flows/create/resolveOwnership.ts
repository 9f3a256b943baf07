import type { Grant } from '../../access/TargetView';
import type { Finding } from '../../findings/Finding';
import { errorAt, quote } from '../../findings/findings';
import { OWNER_PATH, normalizeOwner } from '../../manifest/owner';
import type { ResourceType } from '../../manifest/types';
import type { CreateRequest } from '../../generated/requests';

type Ownership = {
  owner: string;
  namespace?: string;
  findings: Finding[];
};

function refuseOwner(owner: string, grants: Grant[]): Finding {
  const hint = grants.length
    ? `Choose from: ${grants.map(grant => grant.owner).join(', ')}.`
    : 'Ask the platform team to give your team access to this target.';
  return owner
    ? errorAt(
        OWNER_PATH,
        'not-allowed',
        `You cannot make requests for the owner ${quote(owner)}.`,
        hint,
      )
    : errorAt(OWNER_PATH, 'missing-field', 'An owner is required.', hint);
}

/** Settles the owner and namespace of a request, within what the requester was granted. */
export function resolveOwnership(
  request: CreateRequest,
  grants: Grant[],
  { namespaced, sharedNamespace }: ResourceType,
): Ownership {
  const owner = normalizeOwner(request.owner) ?? request.owner;
  const asked = namespaced ? request.namespace || undefined : undefined;
  const allowed = grants.find(grant => grant.owner === owner)?.namespaces;
  if (!allowed) {
    return { owner, namespace: asked, findings: [refuseOwner(owner, grants)] };
  }
  if (
    sharedNamespace &&
    (request.namespace || sharedNamespace) !== sharedNamespace
  ) {
    const message = `These are all in the namespace ${sharedNamespace}.`;
    return {
      owner,
      findings: [
        errorAt(
          'metadata.namespace',
          'invalid-value',
          message,
          'Leave it out.',
        ),
      ],
    };
  }
  if (!namespaced) {
    return { owner, findings: [] };
  }
  const namespace = asked ?? (allowed.length === 1 ? allowed[0] : undefined);
  if (namespace && allowed.includes(namespace)) {
    return { owner, namespace, findings: [] };
  }
  const finding = errorAt(
    'metadata.namespace',
    namespace ? 'not-allowed' : 'missing-field',
    namespace
      ? `${owner} cannot use the namespace ${quote(namespace)}.`
      : 'A namespace is required.',
    `Choose from: ${allowed.join(', ')}.`,
  );
  return { owner, namespace, findings: [finding] };
}
