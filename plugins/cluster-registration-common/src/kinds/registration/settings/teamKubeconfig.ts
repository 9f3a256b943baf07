import { OWNER_ANNOTATION } from '../../../engine/manifest/annotations';
import { normalizeOwner } from '../../../engine/manifest/owner';
import type { Manifest } from '../../../engine/manifest/types';
import type { SecretPrivilege } from '../../../engine/profile/hooks/Privilege';

// No part of these names holds a dot of its own, so no two teams arrive at the same one.
const SUFFIX = '.kubeconfig';

/** A group's bare name where that can be part of a Secret's, and else its whole reference, escaped. */
function teamPart(owner: string): string {
  const bare = /^group:default\/([a-z0-9](?:[a-z0-9-]*[a-z0-9])?)$/.exec(owner);
  const escape = (sign: string): string =>
    `-${sign.charCodeAt(0).toString(16)}`;
  return bare?.[1] ?? `ref.${owner.replace(/[^a-z0-9]/g, escape)}`;
}

function teamOf({
  metadata,
}: Manifest): { owner: string; prefix: string } | undefined {
  // A change is completed before it is checked.
  const written: unknown = metadata?.annotations?.[OWNER_ANNOTATION];
  const owner = typeof written === 'string' && normalizeOwner(written);
  return owner && metadata.namespace
    ? { owner, prefix: `${metadata.namespace}.${teamPart(owner)}.` }
    : undefined;
}

/** The Secret in Argo CD's namespace that only this cluster's owner may name. */
export function teamKubeconfigName(manifest: Manifest): string | undefined {
  const team = teamOf(manifest);
  return team && `${team.prefix}${manifest.metadata.name}${SUFFIX}`;
}

/** Whether a Secret has a name that {@link teamKubeconfigName} gives. */
export function isOfAnyTeam(secretName: string): boolean {
  return secretName.endsWith(SUFFIX) && secretName.split('.').length > 3;
}

/** Whose a Secret in Argo CD's namespace is by its name. A Cluster's has no team in it, and is nobody's to name. */
export function bindingOf(
  secretName: string,
  manifest: Manifest,
): SecretPrivilege['boundTo'] {
  const parts = secretName.split('.');
  if (!secretName.endsWith(SUFFIX) || parts.length < 3) {
    return undefined;
  }
  const team = teamOf(manifest);
  const isOwners = team?.prefix === `${parts.slice(0, -2).join('.')}.`;
  return { namespace: parts[0], owner: isOwners ? team.owner : undefined };
}

function namesNoSecret({ spec }: Manifest): boolean {
  return (
    spec?.kubeconfigSecretRef === undefined &&
    spec?.existingSecretRef === undefined
  );
}

/**
 * The API's own default goes by the cluster's name alone, so the next team to
 * ask for that name would get the kubeconfig. A file that relies on it keeps it.
 */
export function withTeamKubeconfig(
  manifest: Manifest,
  previous?: Manifest,
): Manifest {
  const name = teamKubeconfigName(manifest);
  return name &&
    namesNoSecret(manifest) &&
    !(previous && namesNoSecret(previous))
    ? { ...manifest, spec: { ...manifest.spec, kubeconfigSecretRef: { name } } }
    : manifest;
}
