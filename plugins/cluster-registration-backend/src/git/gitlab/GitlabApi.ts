import type { GitLabIntegrationConfig } from '@backstage/integration';
import {
  Branches,
  Commits,
  MergeRequests,
  ProjectPushRules,
  Projects,
  ProtectedBranches,
  Repositories,
  RepositoryFiles,
  Users,
} from '@gitbeaker/core';
import {
  type RequestOptions,
  type ResponseBodyTypes,
  createRequesterFn,
} from '@gitbeaker/requester-utils';
import { HostConnection, type HostOptions } from '../http/HostConnection';
import { repositoryPath } from '../repositoryPath';

export type GitlabApi = {
  /** Its path, subgroups included. */
  project: string;
  branches: Branches;
  commits: Commits;
  files: RepositoryFiles;
  mergeRequests: MergeRequests;
  projects: Projects;
  protectedBranches: ProtectedBranches;
  pushRules: ProjectPushRules;
  repositories: Repositories;
  users: Users;
  downloadArchive(sha: string, folder: string): AsyncIterable<Uint8Array>;
};

const LARGE_WRITE_BYTES = 100_000;

/** Gitbeaker builds and types the calls, and our connection sends them. */
export function connectGitlab(
  options: HostOptions,
  config: GitLabIntegrationConfig,
): GitlabApi {
  const { apiBaseUrl, baseUrl, token } = config;
  // `baseUrl` is optional, and without it only the API's address shows a relative URL root.
  const root =
    new URL(baseUrl).pathname === '/' &&
    new URL(apiBaseUrl).host === config.host
      ? apiBaseUrl.replace(/\/api\/v4$/, '')
      : baseUrl;
  const project = repositoryPath(options.repository, root, 'group/…/name').join(
    '/',
  );
  const connection = new HostConnection({
    ...options,
    integration: 'gitlab',
    polled: /\/repository\/branches\/|\/merge_requests(\?|\/\d+$)/,
    authorization: async () => token && `Bearer ${token}`,
  });

  const requesterFn = createRequesterFn(
    // Some resources keep the start of their path in their own address.
    async ({ url }, request) => ({
      ...request,
      prefixUrl: url.replace(/^.*\/api\/v4\/?/, ''),
    }),
    async <T extends ResponseBodyTypes>(
      endpoint: string,
      request: RequestOptions = {},
    ) => {
      const {
        method = 'GET',
        prefixUrl,
        searchParams,
        headers,
        body,
      } = request;
      const path = prefixUrl ? `${prefixUrl}/${endpoint}` : endpoint;
      const { data, ...reply } = await connection.json<T>({
        method,
        url: `${apiBaseUrl}/${path}${searchParams ? `?${searchParams}` : ''}`,
        headers,
        body: body as string | undefined,
        slow: method === 'POST' && String(body).length > LARGE_WRITE_BYTES,
      });
      return { ...reply, body: data };
    },
  );
  // The connection has the time limit.
  const resource = { requesterFn, queryTimeout: null, rateLimits: {} };

  return {
    project,
    branches: new Branches(resource),
    commits: new Commits(resource),
    files: new RepositoryFiles(resource),
    mergeRequests: new MergeRequests(resource),
    projects: new Projects(resource),
    protectedBranches: new ProtectedBranches(resource),
    pushRules: new ProjectPushRules(resource),
    repositories: new Repositories(resource),
    users: new Users(resource),
    downloadArchive(sha, folder) {
      const query = new URLSearchParams({ sha, include_lfs_blobs: 'false' });
      if (folder) {
        query.set('path', folder.replace(/\/$/, ''));
      }
      return connection.download({
        method: 'GET',
        url: `${apiBaseUrl}/projects/${encodeURIComponent(project)}/repository/archive.tar.gz?${query}`,
        // GitLab takes the default mode for hotlinking, and answers 406.
        mode: 'same-origin',
      });
    },
  };
}
