import { randomBytes } from 'node:crypto';
import { FakeRepository } from '../fake/FakeRepository';
import { matchRoute, refuse, serve } from '../fake/serve';
import { startFaultProxy } from '../FaultProxy';
import type { CallKind, RunningHost } from '../TestHost';
import { mergeRequestRoutes } from './mergeRequestRoutes';
import { repositoryRoutes } from './repositoryRoutes';
import { ruleRoutes } from './ruleRoutes';

const KINDS: Record<CallKind, RegExp> = {
  head: /^GET .*\/repository\/branches\//,
  tree: /^GET .*\/repository\/tree\?/,
  archive: /^GET .*\/repository\/archive/,
  compare: /^GET .*\/repository\/compare\?/,
  readFile: /^GET .*\/repository\/files\//,
  commit: /^POST .*\/repository\/commits$/,
  listPullRequests: /^GET .*\/merge_requests\?.*state=opened/,
  openPullRequest: /^POST .*\/merge_requests$/,
  editPullRequest: /^PUT .*\/merge_requests\/\d+$/,
};

/** A GitLab in memory, under a relative URL root and with its projects in a subgroup. */
export async function startFakeGitlab(): Promise<RunningHost> {
  const token = `glpat-${randomBytes(10).toString('hex')}`;
  const projects = new Map<string, FakeRepository>();
  const routes = { ...repositoryRoutes, ...mergeRequestRoutes, ...ruleRoutes };

  const server = await serve(request => {
    if (request.headers.authorization !== `Bearer ${token}`) {
      return refuse(401, '401 Unauthorized');
    }
    const path = request.url.pathname.replace(/^\/api\/v4/, '');
    const { route, params } = matchRoute(
      Object.keys(routes),
      request.method,
      path,
    );
    const repo = projects.get(params.id)!;
    return params.id && !repo
      ? refuse(404, '404 Project Not Found')
      : routes[route]({ ...request, repo, params });
  });
  const { close, url, ...faults } = await startFaultProxy(
    server.url,
    KINDS,
    '/gitlab',
  );
  return {
    ...faults,
    integrations: {
      gitlab: [
        {
          host: new URL(url).host,
          baseUrl: url,
          apiBaseUrl: `${url}/api/v4`,
          token,
        },
      ],
    },
    token,
    reviewer: 'reviewer',
    async createRepository(files) {
      const path = `example-org/platform/fleet-${projects.size + 1}`;
      const project = new FakeRepository(`${url}/${path}`);
      projects.set(path, project);
      if (files) {
        await project.asPerson().commit({ files });
      }
      return project.asPerson();
    },
    stop: () => close().then(server.close),
  };
}
