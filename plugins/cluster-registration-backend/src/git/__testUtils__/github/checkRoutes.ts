import { compact } from 'lodash';
import type { FakeRepository } from '../fake/FakeRepository';
import { type Routes, refuse } from '../fake/serve';

/** Every other check is a run, and the rest are statuses. */
function runsOn(repo: FakeRepository, commit: string) {
  return repo
    .checksOn(commit)
    .filter((check, index) => check.run || index % 2 === 0)
    .map(({ name, state, url, run }, id) => ({
      id,
      name,
      html_url: url,
      conclusion: run?.conclusion ?? (state === 'pending' ? null : state),
      completed_at: run?.at.toISOString(),
    }));
}

export const RULES_ROUTE = 'GET /repos/{owner}/{repo}/rules/branches/{branch}';

export const checkRoutes: Routes = {
  'GET /repos/{owner}/{repo}/commits/{ref}/check-runs': ({ repo, params }) =>
    repo.rules.fineGrained
      ? refuse(403, 'Resource not accessible by personal access token')
      : { status: 200, body: { check_runs: runsOn(repo, params.ref) } },

  'GET /repos/{owner}/{repo}/commits/{ref}/status': ({ repo, params }) => ({
    status: 200,
    body: {
      statuses: repo
        .checksOn(params.ref)
        .filter((check, index) => !check.run && index % 2 === 1)
        .map(({ name, state, url }) => ({
          context: name,
          state,
          target_url: url,
        })),
    },
  }),

  // Each run is a workflow with no jobs.
  'GET /repos/{owner}/{repo}/actions/runs': ({ repo, query }) => ({
    status: 200,
    body: {
      workflow_runs: runsOn(repo, query.head_sha).map(
        ({ completed_at: at, ...run }, _, all) => ({
          ...run,
          updated_at: at,
          workflow_id: all.findIndex(({ name }) => name === run.name),
        }),
      ),
    },
  }),

  'GET /repos/{owner}/{repo}/actions/runs/{run_id}/jobs': () => ({
    status: 200,
    body: { jobs: [] },
  }),

  'GET /repos/{owner}/{repo}/rulesets/{ruleset_id}': () => ({
    status: 200,
    body: { current_user_can_bypass: 'never' },
  }),

  [RULES_ROUTE]: ({ repo: { rules }, params: { branch } }) => {
    const rule = (type: string, parameters?: object): object => ({
      type,
      ruleset_id: 1,
      parameters,
    });
    const pattern = (type: string, text: string | undefined) =>
      text && rule(type, { operator: 'regex', pattern: text });
    return {
      status: 200,
      body: compact(
        branch === 'main'
          ? [
              rules.onlySquash &&
                rule('pull_request', { allowed_merge_methods: ['squash'] }),
              rules.othersMerge && rule('update'),
              rules.requiredChecks &&
                rule('required_status_checks', {
                  required_status_checks: rules.requiredChecks.map(context => ({
                    context,
                  })),
                }),
            ]
          : [
              branch.startsWith(`${rules.lockedFolder}/`) && rule('creation'),
              pattern('branch_name_pattern', rules.branchPattern),
              pattern('commit_message_pattern', rules.messagePattern),
            ],
      ),
    };
  },
};
