import type {
  BranchRule,
  SampleRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { compact, uniq } from 'lodash';
import {
  MERGE_METHODS,
  PATTERN_FIXES,
  approvals,
  checkMethod,
  matchesGlob,
  stopsAutoMerge,
  stopsRequests,
  undecided,
  waitsFor,
} from '../branchRules';
import { encodePath } from '../encodePath';
import { nothingOn } from '../http/HostError';
import type { GiteaApi } from './GiteaApi';
import type { MergeSettings } from './GiteaPull';

/** What anyone may see of a branch's protection. */
type Branch = {
  protected: boolean;
  required_approvals: number;
  enable_status_check: boolean;
  status_check_contexts: string[] | null;
  user_can_merge: boolean;
};

type Protection = {
  rule_name: string;
  enable_push: boolean;
  enable_push_whitelist: boolean;
  block_on_outdated_branch: boolean;
  require_signed_commits: boolean;
  protected_file_patterns: string;
};

export type BaseRules = {
  branch: Branch;
  /** By priority. Only the repository's administrators see them. */
  protections?: Protection[];
};

export async function readBaseRules(
  api: GiteaApi,
  base: string,
): Promise<BaseRules> {
  const [branch, protections] = await Promise.all([
    api.get<Branch>(`/branches/${encodePath(base)}`),
    api.get<Protection[]>('/branch_protections').catch(nothingOn(403)),
  ]);
  return { branch, protections };
}

export function protectionOf(
  { protections }: BaseRules,
  branch: string,
): Protection | undefined {
  return protections?.find(({ rule_name: glob }) =>
    matchesGlob(glob, branch, true),
  );
}

/** As patterns. None if the rules name none. */
export function requiredChecks({ branch }: BaseRules): string[] {
  return (branch.enable_status_check && branch.status_check_contexts) || [];
}

/** The repository's default comes first. */
export function allowedStyles(settings: MergeSettings): string[] {
  const allowed: Record<string, boolean> = {
    merge: settings.allow_merge_commits,
    squash: settings.allow_squash_merge,
    rebase: settings.allow_rebase,
    'rebase-merge': settings.allow_rebase_explicit,
    'fast-forward-only': settings.allow_fast_forward_only_merge,
  };
  return uniq([
    settings.default_merge_style,
    ...MERGE_METHODS,
    ...Object.keys(allowed),
  ]).filter(style => allowed[style]);
}

export async function explainRules(
  api: GiteaApi,
  base: string,
  sample: SampleRequest,
): Promise<BranchRule[]> {
  const [rules, settings] = await Promise.all([
    readBaseRules(api, base),
    api.get<MergeSettings>(''),
  ]);
  const { branch, protections } = rules;
  const protection = protectionOf(rules, base);
  const onOwnBranches = sample.branches.map(name => {
    const own = protectionOf(rules, name);
    const text = `The protection ${own?.rule_name} restricts pushes to the portal’s branches.`;
    const fix = `${PATTERN_FIXES.branch} Or let the portal’s account push there, unsigned.`;
    if (own && !own.enable_push) {
      return stopsRequests(text, fix);
    }
    return (
      (own?.enable_push_whitelist || own?.require_signed_commits) &&
      undecided(text, fix)
    );
  });
  const protectedFiles = protection?.protected_file_patterns
    .split(';')
    .find(glob =>
      matchesGlob(glob.trim().toLowerCase(), sample.path.toLowerCase(), true),
    );
  return compact([
    ...onOwnBranches,
    ...checkMethod(allowedStyles(settings), sample.mergeMethod),
    ...approvals(branch.required_approvals),
    branch.enable_status_check &&
      waitsFor(`the checks ${requiredChecks(rules).join(', ') || 'to pass'}`),
    protection?.block_on_outdated_branch &&
      waitsFor('the portal to update its branch'),
    branch.protected &&
      !branch.user_can_merge &&
      stopsAutoMerge(
        `The portal’s account may not merge into ${base}.`,
        'Add it to the protection’s merge allowlist.',
      ),
    protectedFiles &&
      stopsAutoMerge(
        `The protected files ${protectedFiles} include manifests such as ${sample.path}.`,
        'Take them out of the protection of the base branch.',
      ),
    protection?.require_signed_commits &&
      undecided(
        `${base} wants signed commits.`,
        'Have Gitea sign its commits and merges, under [repository.signing].',
      ),
    branch.protected &&
      !protections &&
      undecided(
        'Gitea shows the rules on files, signatures and other branches only to the repository’s administrators.',
        'Look at them under Settings, Branches.',
      ),
  ]);
}
