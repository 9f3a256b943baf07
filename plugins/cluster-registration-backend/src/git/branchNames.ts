import {
  type Profile,
  type ResourceRef,
  entityNameOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** Whoever competes for the name competes for the branch. */
export function creationBranchPrefix(
  ref: ResourceRef,
  profile: Profile,
): string {
  const [scope] = profile.nameScopes;
  return scope
    ? `${scope}/${ref.name}`
    : `${profile.id}/${entityNameOf(ref, profile)}`;
}

/** A full stop, as a name may itself end in a hyphen and a number. */
export function withCounter(prefix: string, counter: number): string {
  return counter === 1 ? prefix : `${prefix}.${counter}`;
}

export function withoutCounter(branch: string): string {
  return branch.replace(/\.\d+$/, '');
}

export function isBranchOf(prefix: string, branch: string): boolean {
  return branch === prefix || withoutCounter(branch) === prefix;
}
