import escapeRegExp from 'lodash/escapeRegExp';
import type { Finding } from '../findings/Finding';
import { errorAt, quote } from '../findings/findings';
import type { Privilege } from '../profile/Profile';
import type { Grant, TargetView } from './types';

const ASK = 'Remove it, or ask the platform team.';

/** Not a glob: `*` crosses slashes, and no other character is special. */
function matches(text: string, pattern: string): boolean {
  return new RegExp(
    `^${pattern.split('*').map(escapeRegExp).join('.*')}$`,
  ).test(text);
}

function checkSecret(
  { path, secret, namedAfterResource }: Extract<Privilege, { secret: unknown }>,
  grant: Grant,
  target: TargetView,
): Finding[] {
  const full = `${secret.namespace}/${secret.name}`;
  if (
    grant.namespaces.includes(secret.namespace) ||
    grant.secrets.some(pattern => matches(full, pattern))
  ) {
    return [];
  }
  // Otherwise a team could reach another's Secret by naming its cluster after it.
  const setAside = target.reservedSecrets.some(pattern =>
    matches(full, pattern),
  );
  if (namedAfterResource && !setAside) {
    return [];
  }
  const allowed = [
    ...grant.namespaces.map(namespace => `${namespace}/*`),
    ...grant.secrets,
  ].join(', ');
  return [
    errorAt(
      path,
      'not-allowed',
      `${grant.owner} may not use the Secret ${quote(full)}${setAside ? ', which is set aside for another team' : ''}.`,
      `Use a Secret that matches ${allowed}, or choose a name whose default Secret is not another's.`,
    ),
  ];
}

/** Refuses what reaches beyond the owner's own resources, unless the target grants it. */
export function checkPrivileges(
  privileges: Privilege[],
  grant: Grant,
  target: TargetView,
): Finding[] {
  return privileges.flatMap(privilege => {
    if ('secret' in privilege) {
      return checkSecret(privilege, grant, target);
    }
    if (grant.privileged) {
      return [];
    }
    if ('power' in privilege) {
      return errorAt(
        privilege.path,
        'not-allowed',
        `${grant.owner} may not ${privilege.power}.`,
        ASK,
      );
    }
    const { key, value } = privilege.label;
    const label = `${key}=${value}`;
    const switchesOn = value !== 'false' && value !== '';
    return target.privilegedLabels.some(
      pattern =>
        (switchesOn && matches(key, pattern)) ||
        (pattern.includes('=') && matches(label, pattern)),
    )
      ? errorAt(
          privilege.path,
          'not-allowed',
          `${grant.owner} may not set the privileged label ${quote(label)}.`,
          ASK,
        )
      : [];
  });
}
