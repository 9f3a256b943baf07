import { mergeBase } from '../fake/FakeGit';
import type { FakePull, FakeRepository } from '../fake/FakeRepository';
import { type Routes, pageOf, refuse } from '../fake/serve';

export const OWNER = 'example-org';
const COLLABORATORS = ['reviewer', `${OWNER}/platform`];

function toJson(repo: FakeRepository, pull: FakePull): object {
  const { number, title, body, draft, base, head } = pull;
  return {
    ...{ number, title, body, draft },
    html_url: `${repo.url}/pull/${number}`,
    state: pull.state === 'open' ? 'open' : 'closed',
    created_at: pull.openedAt,
    updated_at: pull.updated?.at ?? pull.openedAt,
    merged_at: pull.merged?.commit.at ?? null,
    merge_commit_sha: pull.merged?.commit.id ?? null,
    user: { login: 'reviewer' },
    head: {
      ref: pull.branch,
      sha: head.id,
      repo: { id: pull.fromFork ? 2 : 1 },
    },
    // It does not follow the base branch.
    base: {
      ref: base,
      sha: (
        mergeBase(repo.branches.get(base)!, head) ?? repo.branches.get(base)!
      ).id,
      repo: { id: 1 },
    },
  };
}

export const pullRoutes: Routes = {
  'GET /repos/{owner}/{repo}/pulls': call => {
    const { repo, query } = call;
    const { state = 'open', base, head, sort, direction } = query;
    const pulls = (sort === 'updated' ? repo.byUpdate().reverse() : repo.pulls)
      .filter(
        pull =>
          state === 'all' || (pull.state === 'open') === (state === 'open'),
      )
      .filter(pull => !base || pull.base === base)
      .filter(
        pull =>
          !head ||
          head === `${pull.fromFork ? 'stranger' : OWNER}:${pull.branch}`,
      );
    const { items, link } = pageOf(
      direction === 'asc' ? pulls : pulls.reverse(),
      call,
      30,
    );
    return {
      status: 200,
      headers: { link },
      body: items.map(pull => toJson(repo, pull)),
    };
  },

  'POST /repos/{owner}/{repo}/pulls': ({
    repo,
    body: { base, head, title, body, draft = false },
  }) => {
    const invalid = (error: object) => ({
      status: 422,
      body: {
        message: 'Validation Failed',
        errors: [{ resource: 'PullRequest', ...error }],
      },
    });
    if (!repo.branches.has(head)) {
      return invalid({ field: 'head', code: 'invalid' });
    }
    if (head === base) {
      return invalid({
        code: 'custom',
        message: `No commits between ${base} and ${head}`,
      });
    }
    if (repo.openFor(base, head)) {
      return invalid({
        code: 'custom',
        message: `A pull request already exists for ${OWNER}:${head}.`,
      });
    }
    return {
      status: 201,
      body: toJson(repo, repo.open({ base, branch: head, title, body, draft })),
    };
  },

  'GET /repos/{owner}/{repo}/pulls/{pull_number}': ({ repo, params }) => {
    const pull = repo.pulls[Number(params.pull_number) - 1];
    const mergeable = pull.undecidedFor-- > 0 ? null : !repo.conflicts(pull);
    return {
      status: 200,
      body: {
        ...toJson(repo, pull),
        mergeable,
        mergeable_state: repo.isBehind(pull) ? 'behind' : 'clean',
      },
    };
  },

  'GET /repos/{owner}/{repo}/commits/{commit_sha}/pulls': ({
    repo,
    params,
  }) => ({
    status: 200,
    body: repo
      .pullsThatMerged(params.commit_sha)
      .map(pull => toJson(repo, pull)),
  }),

  'PUT /repos/{owner}/{repo}/pulls/{pull_number}/update-branch': ({
    repo,
    params,
    body,
  }) => {
    const pull = repo.pulls[Number(params.pull_number) - 1];
    if (body.expected_head_sha !== pull.head.id) {
      return refuse(422, 'expected head sha didn’t match current head ref.');
    }
    const { base, branch, head } = pull;
    repo.moveBranch(
      branch,
      repo.addCommit(
        [head, repo.branches.get(base)!],
        `Merge branch '${base}' into ${branch}`,
        repo.mergedFiles(pull),
      ),
    );
    return { status: 202, body: {} };
  },

  'PATCH /repos/{owner}/{repo}/pulls/{pull_number}': ({
    repo,
    params,
    body,
  }) => ({
    status: 200,
    body: toJson(
      repo,
      Object.assign(repo.pulls[Number(params.pull_number) - 1], body),
    ),
  }),

  'GET /repos/{owner}/{repo}/pulls/{pull_number}/files': call => {
    const paths = call.repo.changesOf(
      call.repo.pulls[Number(call.params.pull_number) - 1],
    );
    const { items, link } = pageOf(paths.slice(0, 3000), call, 30);
    return {
      status: 200,
      headers: { link },
      body: items.map(filename => ({ filename })),
    };
  },

  'POST /repos/{owner}/{repo}/issues/{issue_number}/labels': ({
    repo,
    params,
    body,
  }) => {
    const pull = repo.pulls[Number(params.issue_number) - 1];
    pull.labels = [...new Set([...pull.labels, ...body.labels])];
    return { status: 200, body: pull.labels.map(name => ({ name })) };
  },

  'POST /repos/{owner}/{repo}/pulls/{pull_number}/requested_reviewers': ({
    repo,
    params,
    body,
  }) => {
    const pull = repo.pulls[Number(params.pull_number) - 1];
    const { reviewers = [], team_reviewers: teams = [] } = body;
    const names = [
      ...reviewers,
      ...teams.map((team: string) => `${OWNER}/${team}`),
    ];
    if (!names.every(name => COLLABORATORS.includes(name))) {
      return refuse(422, 'Reviews may only be requested from collaborators.');
    }
    pull.reviewers = [...new Set([...pull.reviewers, ...names])];
    return { status: 201, body: toJson(repo, pull) };
  },
};
