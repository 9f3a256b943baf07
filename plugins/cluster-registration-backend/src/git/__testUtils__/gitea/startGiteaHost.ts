import {
  type PullRequest,
  startGitea,
  waitFor,
} from '@cluster-registration/sandbox';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { memoize, once, unionBy } from 'lodash';
import { startFaultProxy } from '../FaultProxy';
import type { CallKind, RunningHost, TestRepository } from '../TestHost';
import { GitClient } from './GitClient';

type FullPull = PullRequest & {
  draft: boolean;
  head: { label: string };
  labels: { name: string }[];
  requested_reviewers: { login: string }[] | null;
};

const KINDS: Record<CallKind, RegExp> = {
  head: /^GET .*\/git\/refs\/heads\//,
  tree: /^GET .*\/git\/trees\//,
  archive: /^GET .*\/archive\//,
  compare: /^GET .*\/compare\//,
  readFile: /^POST .*\/file-contents\?/,
  commit: /^POST .*\/contents$/,
  listPullRequests: /^GET .*\/pulls\?/,
  openPullRequest: /^POST .*\/pulls$/,
  editPullRequest: /^PATCH .*\/pulls\/\d+$/,
};

/** A real Gitea, reached under a sub-path. The product's token is the repository's administrator. */
export async function startGiteaHost(): Promise<RunningHost> {
  const gitea = await startGitea({ username: 'portal' });
  const person = await gitea.createAccount('reviewer');
  const { close, url, ...faults } = await startFaultProxy(
    gitea.url,
    KINDS,
    '/git',
  );
  const folder = await mkdtemp(join(tmpdir(), 'git-client-'));
  const git = new GitClient(folder, person.token);
  let count = 0;

  function asPerson(repo: string): TestRepository {
    const { client } = person;
    const remote = `${gitea.url}/${repo}.git`;
    const fork = once(() =>
      client.request<{ full_name: string }>('POST', `/repos/${repo}/forks`, {}),
    );
    const open = async (head: string): Promise<number> =>
      (await client.openPullRequest(repo, { head, title: 'A change by hand' }))
        .number;
    // Gitea runs Git several times for each pull request that it shows, but not for its issue.
    const closedPull = memoize(
      ({ number }) =>
        client.request<FullPull>('GET', `/repos/${repo}/pulls/${number}`),
      issue => JSON.stringify(issue),
    );
    return {
      url: `${url}/${repo}`,
      commit: commit => git.commit(remote, commit),
      forcePush: (branch, commit) => git.forcePush(remote, branch, commit),
      squashHistory: onto => git.squashHistory(remote, onto),
      readFile: (path, branch) => client.readFile(repo, path, branch),
      deleteBranch: branch =>
        client.request('DELETE', `/repos/${repo}/branches/${branch}`),
      branches: async () => (await client.listBranches(repo)).sort(),
      log: branch => git.log(remote, branch),
      createLabel: name =>
        client.request('POST', `/repos/${repo}/labels`, {
          name,
          color: '#00aabb',
        }),
      requireApproval: () =>
        gitea.client.request('POST', `/repos/${repo}/branch_protections`, {
          rule_name: 'main',
          required_approvals: 1,
        }),
      async setRules({
        upToDate,
        requiredChecks,
        onlySquash,
        othersMerge,
        lockedFolder,
      }) {
        const protect = (rule: object): Promise<unknown> =>
          gitea.client.request(
            'POST',
            `/repos/${repo}/branch_protections`,
            rule,
          );
        await protect({
          rule_name: 'main',
          enable_push: true,
          block_on_outdated_branch: upToDate,
          enable_status_check: Boolean(requiredChecks),
          status_check_contexts: requiredChecks,
          enable_merge_whitelist: othersMerge,
          merge_whitelist_usernames: [person.username],
        });
        if (lockedFolder) {
          await protect({ rule_name: `${lockedFolder}/**` });
        }
        if (onlySquash) {
          await gitea.client.request('PATCH', `/repos/${repo}`, {
            has_pull_requests: true,
            allow_merge_commits: false,
            allow_rebase: false,
            allow_rebase_explicit: false,
            allow_fast_forward_only_merge: false,
          });
        }
      },
      openPullRequest: open,
      async openFromFork(newBranch, files, message) {
        await git.commit(
          remote,
          { newBranch, files, message },
          `${gitea.url}/${(await fork()).full_name}.git`,
        );
        return open(`${person.username}:${newBranch}`);
      },
      async pullRequests() {
        // In this order, so that one which closes meanwhile is not missed.
        const stillOpen = (await client.listPullRequests(repo)) as FullPull[];
        const issues = await client.listPullTitles(repo, 'closed');
        const closed = await Promise.all(issues.map(each => closedPull(each)));
        return unionBy(closed, stillOpen, 'number')
          .sort((a, b) => a.number - b.number)
          .map(({ number, title, body, draft, ...pull }) => ({
            ...{ number, title, body, draft },
            branch: pull.head.label,
            state: pull.merged ? 'merged' : pull.state,
            labels: pull.labels.map(({ name }) => name),
            reviewers: (pull.requested_reviewers ?? []).map(
              ({ login }) => login,
            ),
          }));
      },
      approve: number =>
        client.request('POST', `/repos/${repo}/pulls/${number}/reviews`, {
          event: 'APPROVED',
        }),
      merge: number => client.mergePullRequest(repo, number),
      squash: async number => {
        await waitFor('the squash', () =>
          client
            .request('POST', `/repos/${repo}/pulls/${number}/merge`, {
              Do: 'squash',
            })
            .then(
              () => true,
              () => false,
            ),
        );
      },
      reportCheck: (commit, { name, state, url: link }) =>
        client.request('POST', `/repos/${repo}/statuses/${commit}`, {
          context: name,
          state,
          target_url: link,
        }),
      close: number => client.closePullRequest(repo, number),
    };
  }

  return {
    ...faults,
    integrations: {
      gitea: [{ host: new URL(url).host, baseUrl: url, password: gitea.token }],
    },
    token: gitea.token,
    reviewer: person.username,
    reviewerToken: person.token,
    async createRepository(files) {
      const repo = await gitea.client.createRepo(`fleet-${++count}`, {
        private: true,
      });
      await gitea.client.request(
        'PUT',
        `/repos/${repo}/collaborators/${person.username}`,
        { permission: 'write' },
      );
      const repository = asPerson(repo);
      if (files) {
        await repository.commit({ files });
      }
      return repository;
    },
    async stop() {
      await close();
      await gitea.stop();
      await rm(folder, { recursive: true });
    },
  };
}
