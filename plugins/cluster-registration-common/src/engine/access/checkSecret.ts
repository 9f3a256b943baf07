import type { Finding } from '../findings/Finding';
import { errorAt, quote } from '../findings/findings';
import type { SecretPrivilege } from '../profile/hooks/Privilege';
import { matchesPattern } from './matchesPattern';
import type { Grant, TargetView } from './TargetView';

/** `pay-*` also matches `pay-eu-1`, which is the Secret of the team with `pay-eu-*`. */
function outranks(other: string, own: string): boolean {
  return !own.endsWith('/*') && matchesPattern(other, own);
}

/**
 * The portal cannot read a Secret, so only its place can say whose it is.
 *
 * @param running - the resource is taken over as it runs, with the Secret that it has
 */
export function checkSecret(
  privilege: SecretPrivilege & { path: string },
  grant: Grant,
  target: TargetView,
  running: boolean,
): Finding[] {
  const { path, secret, boundTo, namedAfterResource, fallback } = privilege;
  const full = `${secret.namespace}/${secret.name}`;
  const others = target.reservedSecrets.filter(
    pattern =>
      !grant.secrets.includes(pattern) && matchesPattern(full, pattern),
  );
  const granted = grant.secrets.some(
    pattern =>
      matchesPattern(full, pattern) &&
      (!boundTo || pattern.includes(`/${boundTo.namespace}.`)) &&
      !others.some(other => outranks(other, pattern)),
  );
  // A privileged team acts for the owner of any resource in its namespaces.
  const isOwners =
    boundTo?.owner && (boundTo.owner === grant.owner || grant.privileged);
  if (
    grant.namespaces.includes(secret.namespace) ||
    granted ||
    isOwners ||
    (running && namedAfterResource && others.length === 0)
  ) {
    return [];
  }
  const allowed = [
    ...grant.namespaces.map(namespace => `${namespace}/*`),
    ...grant.secrets,
  ].join(', ');
  const reason =
    (others.length > 0 && ', which is set aside for another team') ||
    (namedAfterResource && ', as another team may have supplied it') ||
    '';
  return [
    errorAt(
      path,
      'not-allowed',
      `${grant.owner} may not use the Secret ${quote(full)}${reason}.`,
      `${fallback && !running ? `Leave this out to use ${fallback}. Or use` : 'Use'} a Secret that matches ${allowed}, or ask the platform team to list this one under your team's secrets.`,
    ),
  ];
}
