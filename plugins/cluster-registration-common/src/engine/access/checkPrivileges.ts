import type { Finding } from '../findings/Finding';
import { errorAt, quote, warningAt } from '../findings/findings';
import type { Privilege } from '../profile/hooks/Privilege';
import { checkSecret } from './checkSecret';
import { matchesPattern } from './matchesPattern';
import type { Grant, TargetView } from './TargetView';

const ASK = 'Remove it, or ask the platform team.';

function isPrivilegedLabel(
  { key, value }: { key: string; value: string },
  { privilegedLabels }: TargetView,
): boolean {
  const switchesOn = value !== 'false' && value !== '';
  return privilegedLabels.some(
    pattern =>
      (switchesOn && matchesPattern(key, pattern)) ||
      (pattern.includes('=') && matchesPattern(`${key}=${value}`, pattern)),
  );
}

function unreadEnvironment(
  path: string,
  environment: string,
  chosen: boolean,
): Finding {
  const message = `Not checked: whether the team may use what the environment ${quote(environment)} gives, as the EnvironmentConfigs cannot be read.`;
  // Whether a new resource may go ahead on the default one is the target's `whenUnreachable` to say.
  return chosen
    ? errorAt(path, 'unreachable', message, 'Try again later.')
    : warningAt(path, 'not-checked', message);
}

function checkPrivilege(
  privilege: Exclude<Privilege, { secret: unknown }>,
  grant: Grant,
  target: TargetView,
): Finding | false {
  const { owner, privileged, environments, providerConfigs } = grant;
  const refuse = (what: string, hint: string): Finding =>
    errorAt(privilege.path, 'not-allowed', `${owner} may not ${what}.`, hint);
  const choose = (names: string[]): string =>
    names.length
      ? `Choose from: ${names.join(', ')}.`
      : 'Ask the platform team.';
  const offered =
    privileged ||
    privilege.offeredBy?.some(
      name => name === 'default' || environments?.includes(name),
    );

  if ('environment' in privilege) {
    const { environment } = privilege;
    return (
      environments?.includes(environment) === false &&
      refuse(`use the environment ${quote(environment)}`, choose(environments))
    );
  }
  if ('providerConfig' in privilege) {
    const { providerConfig } = privilege;
    return (
      !(providerConfigs?.includes(providerConfig) ?? offered) &&
      refuse(
        `use the provider config ${quote(providerConfig)}`,
        providerConfigs ? choose(providerConfigs) : ASK,
      )
    );
  }
  if ('unreadEnvironment' in privilege) {
    const { path, unreadEnvironment: name, chosen } = privilege;
    return (
      (!privileged || Boolean(providerConfigs)) &&
      unreadEnvironment(path, name, chosen)
    );
  }
  if ('power' in privilege) {
    return !offered && refuse(privilege.power, ASK);
  }
  const { label, inheritedFrom } = privilege;
  if (privileged || !isPrivilegedLabel(label, target)) {
    return false;
  }
  const named = `the privileged label ${quote(`${label.key}=${label.value}`)}`;
  return inheritedFrom === undefined
    ? refuse(`set ${named}`, ASK)
    : refuse(
        `have ${named}, which the environment ${quote(inheritedFrom)} gives`,
        'Choose another environment, give the label a harmless value, or ask the platform team.',
      );
}

/**
 * Refuses what reaches beyond the owner's own resources, unless the target grants it.
 *
 * @param running - the resource is taken over as it runs
 */
export function checkPrivileges(
  privileges: Privilege[],
  grant: Grant,
  target: TargetView,
  running = false,
): Finding[] {
  return privileges.flatMap(privilege =>
    'secret' in privilege
      ? checkSecret(privilege, grant, target, running)
      : checkPrivilege(privilege, grant, target) || [],
  );
}
