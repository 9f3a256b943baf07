import type { MergeMethod } from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { MERGE_METHODS } from '../branchRules';
import { nothingOn } from '../http/HostError';
import { readUntilShort } from '../http/readPages';
import type { GithubApi } from './GithubApi';

/** A rule of a ruleset. Which parameters it has depends on its type. */
export type RulesetRule = {
  type: string;
  ruleset_id?: number;
  parameters?: {
    operator?: 'starts_with' | 'ends_with' | 'contains' | 'regex';
    pattern?: string;
    negate?: boolean;
    allowed_merge_methods?: string[];
    required_approving_review_count?: number;
    required_status_checks?: { context: string }[];
  };
};

type Settings = {
  mergeCommitAllowed: boolean;
  squashMergeAllowed: boolean;
  rebaseMergeAllowed: boolean;
  autoMergeAllowed: boolean;
  ref: {
    refUpdateRule: {
      requiredApprovingReviewCount: number | null;
      requiredStatusCheckContexts: string[] | null;
      requiresLinearHistory: boolean;
      requiresSignatures: boolean;
    } | null;
  } | null;
};

/** The repository's settings, a branch's classic protection and its rulesets, all of which apply. */
export type BaseRules = {
  rules: RulesetRule[];
  methods: MergeMethod[];
  requiredChecks: string[];
  approvals: number;
  requiresSignatures: boolean;
  autoMergeAllowed: boolean;
};

// REST shows classic protection only to administrators.
const READ_SETTINGS = `query ($owner: String!, $repo: String!, $ref: String!) {
  repository(owner: $owner, name: $repo) {
    mergeCommitAllowed squashMergeAllowed rebaseMergeAllowed autoMergeAllowed
    ref(qualifiedName: $ref) {
      refUpdateRule {
        requiredApprovingReviewCount requiredStatusCheckContexts
        requiresLinearHistory requiresSignatures
      }
    }
  }
}`;

const PAGE_SIZE = 100;

/** The branch need not exist. */
export function rulesetRules(
  { octokit, at }: GithubApi,
  branch: string,
): Promise<RulesetRule[]> {
  return readUntilShort(PAGE_SIZE, async page => {
    const reply = await octokit.rest.repos
      .getBranchRules({ ...at, branch, per_page: PAGE_SIZE, page })
      // A free plan's private repositories have no rulesets.
      .catch(nothingOn(403, /upgrade to github/i));
    return (reply?.data ?? []) as RulesetRule[];
  });
}

export async function readBaseRules(
  api: GithubApi,
  base: string,
): Promise<BaseRules> {
  const [{ repository }, rules] = await Promise.all([
    api.octokit.graphql<{ repository: Settings }>(READ_SETTINGS, {
      ...api.at,
      ref: `refs/heads/${base}`,
    }),
    rulesetRules(api, base),
  ]);
  const classic = repository.ref?.refUpdateRule;
  const has = (type: string): boolean => rules.some(rule => rule.type === type);
  const parameters = rules.map(rule => rule.parameters ?? {});
  const linear =
    classic?.requiresLinearHistory || has('required_linear_history');
  const enabled = {
    merge: repository.mergeCommitAllowed && !linear,
    squash: repository.squashMergeAllowed,
    rebase: repository.rebaseMergeAllowed,
  };
  return {
    rules,
    methods: MERGE_METHODS.filter(
      method =>
        enabled[method] &&
        parameters.every(
          each => each.allowed_merge_methods?.includes(method) ?? true,
        ),
    ),
    requiredChecks: [
      ...(classic?.requiredStatusCheckContexts ?? []),
      ...parameters
        .flatMap(each => each.required_status_checks ?? [])
        .map(({ context }) => context),
    ],
    approvals: Math.max(
      classic?.requiredApprovingReviewCount ?? 0,
      ...parameters.map(each => each.required_approving_review_count ?? 0),
    ),
    requiresSignatures:
      classic?.requiresSignatures || has('required_signatures'),
    autoMergeAllowed: repository.autoMergeAllowed,
  };
}
