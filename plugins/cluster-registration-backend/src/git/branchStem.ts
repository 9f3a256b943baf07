import {
  type Profile,
  type ResourceRef,
  entityNameOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** Whoever competes for the name competes for the branch. */
export function creationStem(ref: ResourceRef, profile: Profile): string {
  const [scope] = profile.nameScopes;
  return scope
    ? `${scope}/${ref.name}`
    : `${profile.id}/${entityNameOf(ref, profile)}`;
}

export function withoutCounter(branch: string): string {
  return branch.replace(/\.\d+$/, '');
}

export function isBranchOf(stem: string, branch: string): boolean {
  return branch === stem || withoutCounter(branch) === stem;
}
