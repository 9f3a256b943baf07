import type {
  BranchRule,
  SampleRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-node/alpha';
import type { ProtectedBranchSchema, PushRuleSchema } from '@gitbeaker/core';
import { compact } from 'lodash';
import {
  PATTERN_FIXES,
  matchesGlob,
  matchesPattern,
  stopsAutoMerge,
  stopsRequests,
  undecided,
  waitsFor,
} from '../branchRules';
import { hasStatus } from '../http/HostError';
import type { GitlabApi } from './GitlabApi';

type Grant = {
  access_level: number;
  user_id?: number | null;
  group_id?: number | null;
};

export const MAY_MERGE =
  'Add the portal’s account to “Allowed to merge” for the base branch.';

function checkPushRule(
  rule: PushRuleSchema,
  { branches, message }: SampleRequest,
): BranchRule[] {
  const check = (
    pattern: string | null,
    about: keyof typeof PATTERN_FIXES,
    texts: string[],
    wanted = true,
  ): BranchRule | undefined => {
    // GitLab tries a message's pattern on each line.
    const results = texts.map(text =>
      pattern ? matchesPattern(`(?m)${pattern}`, text) : wanted,
    );
    if (results.includes(undefined)) {
      return undecided(
        `The push rule ${pattern} could not be tried.`,
        PATTERN_FIXES[about],
      );
    }
    const refused = texts[results.indexOf(!wanted)];
    return refused === undefined
      ? undefined
      : stopsRequests(
          `The push rule ${wanted ? '' : 'against '}${pattern} refuses the ${about} ${JSON.stringify(refused)}.`,
          PATTERN_FIXES[about],
        );
  };
  return compact([
    check(rule.branch_name_regex, 'branch', branches),
    check(rule.commit_message_regex, 'message', [message]),
    check(rule.commit_message_negative_regex, 'message', [message], false),
    Boolean(rule.reject_non_dco_commits) &&
      !/^Signed-off-by: .+<.+@.+>/m.test(message) &&
      stopsRequests(
        'A push rule wants a Signed-off-by line with an e-mail address.',
        PATTERN_FIXES.message,
      ),
    (rule.author_email_regex ||
      rule.file_name_regex ||
      rule.reject_unsigned_commits) &&
      undecided(
        'Push rules restrict authors, file names or unsigned commits.',
        'Make one request, to see whether GitLab takes its commit.',
      ),
  ]);
}

async function pushRules(
  { pushRules: api, project }: GitlabApi,
  sample: SampleRequest,
): Promise<BranchRule[]> {
  try {
    const rule: PushRuleSchema | null = await api.show(project);
    return rule?.id ? checkPushRule(rule, sample) : [];
  } catch (error) {
    if (hasStatus(error, 403)) {
      return [
        undecided(
          'GitLab shows push rules only to Maintainers.',
          `Compare them with the branch ${sample.branches[0]} and the message ${JSON.stringify(sample.message)}.`,
        ),
      ];
    }
    // The free plan has none.
    if (hasStatus(error, 404)) {
      return [];
    }
    throw error;
  }
}

/** The most permissive rule counts. Answers nothing where that depends on who the account is. */
function allows(
  protections: ProtectedBranchSchema[],
  branch: string,
  keys: ('push_access_levels' | 'merge_access_levels')[],
  role: number,
): boolean | undefined {
  const matching = protections.filter(({ name }) => matchesGlob(name, branch));
  const grants: Grant[] = matching.flatMap(each =>
    keys.flatMap(key => each[key] ?? []),
  );
  const roles = grants.filter(each => !each.user_id && !each.group_id);
  if (
    !matching.length ||
    roles.some(({ access_level: least }) => least > 0 && least <= role)
  ) {
    return true;
  }
  return role > 0 && roles.length === grants.length ? false : undefined;
}

export async function explainRules(
  api: GitlabApi,
  base: string,
  sample: SampleRequest,
): Promise<BranchRule[]> {
  const [project, protections, pushed] = await Promise.all([
    api.projects.show(api.project),
    api.protectedBranches.all(api.project, { perPage: 100 }),
    pushRules(api, sample),
  ]);
  const { project_access: own, group_access: inherited } =
    project.permissions ?? {};
  const role = Math.max(own?.access_level ?? 0, inherited?.access_level ?? 0);
  const mayMerge = allows(
    protections,
    base,
    ['merge_access_levels', 'push_access_levels'],
    role,
  );
  const mayPush = sample.branches.map(branch =>
    allows(protections, branch, ['push_access_levels'], role),
  );
  const unpushable = sample.branches[mayPush.findIndex(may => !may)];
  const refusedSquash = { always: 'merge', never: 'squash' }[
    String(project.squash_option)
  ];
  return compact([
    ...pushed,
    unpushable &&
      (mayPush.includes(false) ? stopsRequests : undecided)(
        `The branch ${unpushable} would be protected.`,
        `${PATTERN_FIXES.branch} Or let the portal’s account push there.`,
      ),
    mayMerge === false &&
      stopsAutoMerge(
        `The portal’s account may not merge into ${base}.`,
        MAY_MERGE,
      ),
    mayMerge === undefined &&
      undecided(
        `Only some may merge into ${base}.`,
        `For auto-merge: ${MAY_MERGE}`,
      ),
    refusedSquash &&
      refusedSquash === sample.mergeMethod &&
      stopsAutoMerge(
        `The project’s squash option does not allow the merge method ${refusedSquash}.`,
        'Change the target’s pullRequests.mergeMethod.',
      ),
    project.merge_method !== 'merge' &&
      !project.automatic_rebase_enabled &&
      undecided(
        'After each merge the other merge requests need a rebase, which the portal does not do, as it rewrites their branches.',
        'Turn on automatic rebase, where GitLab has it. Otherwise they have to be rebased by hand.',
      ),
    project.only_allow_merge_if_pipeline_succeeds &&
      waitsFor('a pipeline to succeed'),
    project.only_allow_merge_if_all_discussions_are_resolved &&
      waitsFor('threads to be resolved'),
  ]);
}
