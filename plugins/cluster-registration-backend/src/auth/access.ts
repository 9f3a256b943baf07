import { uniq } from 'lodash';
import type { AccessRule, TargetConfig } from '../config/readTargets';

/** What a target's `access` and `readers` are matched against. */
export type Principal = {
  /** A user's entity reference, or `service:` and a token's subject. */
  name: string;
  groups: string[];
  serviceSubject?: string;
};

export function rulesFor(
  { groups, serviceSubject }: Principal,
  { access }: TargetConfig,
): AccessRule[] {
  return access.filter(
    ({ owner, services }) =>
      groups.includes(owner) ||
      services.some(subject => subject === serviceSubject),
  );
}

export function isReader(
  { name, groups }: Principal,
  { readers }: TargetConfig,
): boolean {
  return readers.some(reader => reader === name || groups.includes(reader));
}

/** Whether it is among those who run a target, and so may learn what is wrong with it. */
export function oversees(who: Principal, target: TargetConfig): boolean {
  return (
    isReader(who, target) || rulesFor(who, target).some(rule => rule.privileged)
  );
}

/** The teams that may have resources in a namespace or, without one, in the target. */
export function ownersOf(
  { access }: TargetConfig,
  namespace: string | undefined,
): string[] {
  return uniq(
    access
      .filter(rule => !namespace || rule.namespaces.includes(namespace))
      .map(rule => rule.owner),
  );
}

/** Whether any team has this namespace. */
export function isGranted({ access }: TargetConfig, namespace = ''): boolean {
  return access.some(rule => rule.namespaces.includes(namespace));
}
