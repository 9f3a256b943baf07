import type {
  BranchRule,
  SampleRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import { uniq } from 'lodash';
import {
  EXEMPT,
  PATTERN_FIXES,
  approvals,
  checkMethod,
  matchesPattern,
  stopsAutoMerge,
  stopsRequests,
  undecided,
  waitsFor,
} from '../branchRules';
import type { GithubApi } from './GithubApi';
import { type RulesetRule, readBaseRules, rulesetRules } from './rules';

const USE_AN_APP = 'Use a GitHub App, whose commits GitHub signs.';
const WAITS: Record<string, string> = {
  merge_queue: 'the merge queue',
  workflows: 'the required workflows',
  code_scanning: 'code scanning',
  required_deployments: 'a deployment',
};

function checkPattern(
  {
    parameters: { operator = 'regex', pattern = '', negate } = {},
  }: RulesetRule,
  about: keyof typeof PATTERN_FIXES,
  text: string,
  stops: typeof stopsRequests,
): BranchRule[] {
  const matches = {
    starts_with: () => text.startsWith(pattern),
    ends_with: () => text.endsWith(pattern),
    contains: () => text.includes(pattern),
    regex: () => matchesPattern(pattern, text),
  }[operator]();
  const rule = `(${negate ? 'not ' : ''}${operator} ${pattern})`;
  if (matches === undefined) {
    return [
      undecided(
        `A ruleset’s pattern ${rule} could not be tried.`,
        PATTERN_FIXES[about],
      ),
    ];
  }
  return matches === Boolean(negate)
    ? [
        stops(
          `A ruleset ${rule} refuses the ${about} ${JSON.stringify(text)}.`,
          PATTERN_FIXES[about],
        ),
      ]
    : [];
}

function onOwnBranch(
  rule: RulesetRule,
  branch: string,
  message: string,
  signs: boolean,
): BranchRule[] {
  switch (rule.type) {
    case 'branch_name_pattern':
      return checkPattern(rule, 'branch', branch, stopsRequests);
    case 'commit_message_pattern':
      return checkPattern(rule, 'message', message, stopsRequests);
    case 'creation':
    case 'update':
    case 'pull_request':
      return [
        stopsRequests(
          `A ruleset (${rule.type}) keeps the portal from committing to ${branch}.`,
          `${PATTERN_FIXES.branch} ${EXEMPT}`,
        ),
      ];
    case 'required_signatures':
      return signs
        ? []
        : [
            stopsRequests(
              'A ruleset wants the portal’s commits signed.',
              USE_AN_APP,
            ),
          ];
    case 'commit_author_email_pattern':
    case 'committer_email_pattern':
      return [
        undecided(
          `A ruleset has a pattern for e-mail addresses, ${rule.parameters?.pattern}.`,
          'See that the portal’s account fits it.',
        ),
      ];
    default:
      return [];
  }
}

/** The rules that the portal's account may not bypass when it pushes. */
async function binding(
  { octokit, at }: GithubApi,
  rules: RulesetRule[],
): Promise<RulesetRule[]> {
  const ids = uniq(rules.flatMap(rule => rule.ruleset_id ?? []));
  const rulesets = await Promise.all(
    ids.map(id => octokit.rest.repos.getRepoRuleset({ ...at, ruleset_id: id })),
  );
  const bypassed = ids.filter((_, index) =>
    ['always', 'exempt'].includes(
      rulesets[index].data.current_user_can_bypass ?? '',
    ),
  );
  return rules.filter(rule => !bypassed.includes(rule.ruleset_id!));
}

export async function explainRules(
  api: GithubApi,
  base: string,
  sample: SampleRequest,
): Promise<BranchRule[]> {
  const signs = await api.isApp();
  const found: BranchRule[] = [];
  for (const branch of sample.branches) {
    const explain = (rule: RulesetRule): BranchRule[] =>
      onOwnBranch(rule, branch, sample.message, signs);
    const rules = (await rulesetRules(api, branch)).filter(
      rule => explain(rule).length,
    );
    found.push(...(await binding(api, rules)).flatMap(explain));
    // The other branches would repeat it.
    if (found.some(({ effect }) => effect === 'stops-requests')) {
      break;
    }
  }

  const { rules, methods, requiredChecks, ...settings } = await readBaseRules(
    api,
    base,
  );
  const method = sample.mergeMethod ?? methods[0];
  const waits = [
    ...approvals(settings.approvals),
    ...(requiredChecks.length
      ? [waitsFor(`the checks ${uniq(requiredChecks).join(', ')}`)]
      : []),
    ...rules.flatMap(({ type }) => (WAITS[type] ? waitsFor(WAITS[type]) : [])),
  ];
  found.push(...waits, ...checkMethod(methods, sample.mergeMethod));
  if (waits.length && !settings.autoMergeAllowed) {
    found.push(
      stopsAutoMerge(
        'The repository does not allow auto-merge.',
        'Turn on “Allow auto-merge” in its settings.',
      ),
    );
  }
  if (settings.requiresSignatures && (!signs || method === 'rebase')) {
    found.push(
      stopsAutoMerge(
        `${base} wants signed commits.`,
        signs ? 'Use another merge method than rebase.' : USE_AN_APP,
      ),
    );
  }
  for (const rule of rules) {
    if (rule.type === 'update') {
      found.push(
        stopsAutoMerge(
          `Only those who bypass a ruleset may update ${base}, and the portal never does.`,
          'Lift that rule, or merge by hand.',
        ),
      );
    }
    if (rule.type === 'commit_message_pattern') {
      found.push(
        ...checkPattern(rule, 'message', sample.message, stopsAutoMerge),
      );
      if (method === 'merge') {
        found.push(
          undecided(
            'GitHub words the merge commit, which has to fit the pattern for messages too.',
            'Set pullRequests.mergeMethod to squash.',
          ),
        );
      }
    }
  }
  return found;
}
