import {
  type Profile,
  type ResourceRef,
  entityNameOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetConfig } from '../config/readTargets';

/** Whoever competes for the name competes for the branch. */
export function creationBranchName(ref: ResourceRef, profile: Profile): string {
  const [scope] = profile.nameScopes;
  return scope
    ? `${scope}/${ref.name}`
    : `${profile.id}/${entityNameOf(ref, profile)}`;
}

/** A full stop, as a name may itself end in a hyphen and a number. */
export function withCounter(name: string, counter: number): string {
  return counter === 1 ? name : `${name}.${counter}`;
}

export function counterOf(branch: string): number {
  return Number(branch.match(/\.(\d{1,9})$/)?.[1] ?? 1);
}

export function withoutCounter(branch: string): string {
  return branch.replace(/\.\d+$/, '');
}

export function withPrefix(target: TargetConfig, name: string): string {
  return target.pullRequests.branchPrefix + name;
}

/** Git cannot have both `change` and `change/a`, so that becomes `change_/a`. */
export function avoiding(inTheWay: string, branch: string): string {
  return `${inTheWay}_${branch.slice(inTheWay.length)}`;
}

/** A branch as the flows name it. One from before the target had a prefix stays as it is. */
export function withoutPrefix(target: TargetConfig, name: string): string {
  const [branchPrefix, branch] = [target.pullRequests.branchPrefix, name].map(
    text => text.replace(/(?<=[^/])_\//g, '/'),
  );
  const rest = branch.slice(branchPrefix.length);
  // Every name of ours has a slash, so under the prefix `change/`, `change/a` is an older branch.
  return branch.startsWith(branchPrefix) && rest.includes('/') ? rest : branch;
}

export function isBranchOf(
  target: TargetConfig,
  name: string,
  branch: string,
): boolean {
  const bare = withoutPrefix(target, branch);
  return bare === name || withoutCounter(bare) === name;
}
