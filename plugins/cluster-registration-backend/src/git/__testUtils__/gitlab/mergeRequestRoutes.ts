import type { FakePull, FakeRepository } from '../fake/FakeRepository';
import { type Routes, pageOf, refuse } from '../fake/serve';

/** A user's id is their place in this list. */
const USERS = ['portal', 'reviewer', 'second-reviewer'];

const userJson = (username: string): object => ({
  id: USERS.indexOf(username) + 1,
  username,
});
const stateOf = ({ state }: FakePull): string =>
  state === 'open' ? 'opened' : state;

function mergeStatus(repo: FakeRepository, pull: FakePull): string {
  const obstacles = {
    not_open: pull.state !== 'open',
    checking: pull.undecidedFor > 0,
    draft_status: pull.draft,
    conflict: pull.state === 'open' && repo.conflicts(pull),
    not_approved: repo.isBlocked(pull),
    need_rebase: repo.isBehind(pull),
  };
  return (
    Object.entries(obstacles).find(([, applies]) => applies)?.[0] ?? 'mergeable'
  );
}

function toJson(repo: FakeRepository, pull: FakePull): object {
  return {
    iid: pull.number,
    description: pull.body,
    web_url: `${repo.url}/-/merge_requests/${pull.number}`,
    state: stateOf(pull),
    draft: pull.draft,
    sha: (pull.stale ?? pull.head).id,
    source_branch: pull.branch,
    target_branch: pull.base,
    source_project_id: pull.fromFork ? 2 : 1,
    target_project_id: 1,
    reviewers: pull.reviewers.map(userJson),
    merge_when_pipeline_succeeds: pull.autoMerge,
    author: userJson('reviewer'),
    created_at: pull.openedAt,
    updated_at: pull.updated?.at ?? pull.openedAt,
    merged_at: pull.merged?.commit.at ?? null,
    [pull.merged?.squashed ? 'squash_commit_sha' : 'merge_commit_sha']:
      pull.merged?.commit.id,
  };
}

const JOB_STATES = {
  failure: 'failed',
  pending: 'running',
  success: 'success',
};

function pipelineOf(repo: FakeRepository, { head }: FakePull): object | null {
  const worst = Object.entries(JOB_STATES).find(([state]) =>
    repo.checksOn(head.id).some(check => check.state === state),
  );
  return worst
    ? { sha: head.id, status: worst[1], web_url: `${repo.url}/-/pipelines/1` }
    : null;
}

export const mergeRequestRoutes: Routes = {
  'GET /users': ({ query }) => ({
    status: 200,
    body: USERS.filter(name => name === query.username).map(userJson),
  }),

  'GET /projects/{id}/merge_requests': call => {
    const { repo, query } = call;
    const {
      state = 'all',
      source_branch: source,
      target_branch: target,
      order_by: order,
      sort,
    } = query;
    const all = order === 'updated_at' ? repo.byUpdate().reverse() : repo.pulls;
    const pulls = all.filter(
      pull =>
        ['all', stateOf(pull)].includes(state) &&
        pull.branch === (source ?? pull.branch) &&
        pull.base === (target ?? pull.base),
    );
    const { items, pages, link } = pageOf(
      sort === 'asc' ? pulls : pulls.reverse(),
      call,
      20,
    );
    if (!source) {
      // A poll comes long after a push.
      items.forEach(pull => (pull.stale = undefined));
    }
    const body = items.map(pull => toJson(repo, pull));
    return {
      status: 200,
      headers: { link, 'x-total-pages': String(pages) },
      body,
    };
  },

  'POST /projects/{id}/merge_requests': ({ repo, body }) => {
    const {
      source_branch: branch,
      target_branch: base,
      title,
      description,
    } = body;
    if (!repo.branches.has(branch)) {
      return {
        status: 400,
        body: { message: { source_branch: ['does not exist'] } },
      };
    }
    if (branch === base) {
      return {
        status: 422,
        body: {
          message: ["You can't use same project/branch for source and target"],
        },
      };
    }
    const twin = repo.openFor(base, branch);
    if (twin) {
      return {
        status: 409,
        body: {
          message: [
            `Another open merge request already exists for this source branch: !${twin.number}`,
          ],
        },
      };
    }
    const pull = repo.open({
      base,
      branch,
      title,
      body: description,
      draft: title.startsWith('Draft:'),
    });
    // The diff is prepared in the background.
    return { status: 201, body: { ...toJson(repo, pull), sha: null } };
  },

  'GET /projects/{id}/merge_requests/{iid}': ({ repo, params }) => {
    const pull = repo.pulls[Number(params.iid) - 1];
    const decided =
      pull.state === 'open' && repo.conflicts(pull)
        ? 'cannot_be_merged'
        : 'can_be_merged';
    const body = {
      ...toJson(repo, pull),
      detailed_merge_status: mergeStatus(repo, pull),
      merge_status: pull.undecidedFor > 0 ? 'checking' : decided,
      head_pipeline: pipelineOf(repo, pull),
    };
    pull.undecidedFor--;
    pull.stale = undefined;
    return { status: 200, body };
  },

  'GET /projects/{id}/repository/commits/{sha}/merge_requests': ({
    repo,
    params,
  }) => ({
    status: 200,
    body: repo.pullsThatMerged(params.sha).map(pull => toJson(repo, pull)),
  }),

  'GET /projects/{id}/repository/commits/{sha}/statuses': ({
    repo,
    params,
  }) => ({
    status: 200,
    body: repo.checksOn(params.sha).map(({ name, state, url }) => ({
      name,
      status: JOB_STATES[state],
      target_url: url ?? null,
      allow_failure: false,
    })),
  }),

  'PUT /projects/{id}/merge_requests/{iid}': ({ repo, params, body }) => {
    const pull = repo.pulls[Number(params.iid) - 1];
    pull.body = body.description ?? pull.body;
    pull.state = body.state_event === 'close' ? 'closed' : pull.state;
    pull.labels = [
      ...new Set([...pull.labels, ...(body.add_labels?.split(',') ?? [])]),
    ];
    pull.reviewers =
      body.reviewer_ids?.map((id: number) => USERS[id - 1]) ?? pull.reviewers;
    return { status: 200, body: toJson(repo, pull) };
  },

  'PUT /projects/{id}/merge_requests/{iid}/merge': ({ repo, params, body }) => {
    const pull = repo.pulls[Number(params.iid) - 1];
    const status = mergeStatus(repo, pull);
    if (repo.rules.othersMerge) {
      return refuse(401, '401 Unauthorized');
    }
    if (body.sha && body.sha !== pull.head.id) {
      return refuse(
        409,
        `SHA does not match HEAD of source branch: ${pull.head.id}`,
      );
    }
    if (status === 'mergeable') {
      repo.merge(pull, repo.rules.onlySquash || body.squash);
    } else if (status === 'not_approved' && body.auto_merge) {
      pull.autoMerge = true;
    } else {
      return refuse(405, '405 Method Not Allowed');
    }
    return { status: 200, body: toJson(repo, pull) };
  },
};
