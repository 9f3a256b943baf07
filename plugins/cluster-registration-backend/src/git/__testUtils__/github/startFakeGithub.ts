import { randomBytes } from 'node:crypto';
import { archiveOf } from '../fake/archiveOf';
import { FakeRepository } from '../fake/FakeRepository';
import {
  type FakeReply,
  type FakeRequest,
  type Routes,
  matchRoute,
  refuse,
  serve,
} from '../fake/serve';
import { startFaultProxy } from '../FaultProxy';
import type { CallKind, RunningHost } from '../TestHost';
import { answerGraphql } from './answerGraphql';
import { RULES_ROUTE, checkRoutes } from './checkRoutes';
import { checkRequest, checkedReply } from './description';
import { gitRoutes } from './gitRoutes';
import { OWNER, pullRoutes } from './pullRoutes';

const KINDS: Record<CallKind, RegExp> = {
  head: /^GET .*\/git\/ref\/heads\//,
  tree: /^GET .*\/git\/trees\//,
  archive: /^GET \/codeload\//,
  compare: /^GET .*\/compare\//,
  readFile: /^GET .*\/contents\//,
  commit: /^(POST|PATCH) .*\/git\/refs/,
  listPullRequests: /^GET .*\/pulls\?.*state=open/,
  openPullRequest: /^POST .*\/pulls$/,
  editPullRequest: /^PATCH .*\/pulls\/\d+$/,
};

/** A GitHub Enterprise Server in memory, held to GitHub's OpenAPI description and GraphQL schema. */
export async function startFakeGithub(): Promise<RunningHost> {
  const token = `ghp_${randomBytes(18).toString('hex')}`;
  const repositories = new Map<string, FakeRepository>();
  const routes: Routes = {
    ...gitRoutes,
    ...pullRoutes,
    ...checkRoutes,
    'GET /app/installations': () => ({
      status: 200,
      body: [{ id: 7, account: { login: OWNER } }],
    }),
    'POST /app/installations/{installation_id}/access_tokens': () => ({
      status: 201,
      body: {
        token,
        expires_at: new Date(Date.now() + 3_600_000).toISOString(),
        repository_selection: 'all',
      },
    }),
  };

  function answer(request: FakeRequest): FakeReply | Promise<FakeReply> {
    const { pathname } = request.url;
    const [, area, name, commit] = pathname.split('/');
    if (area === 'codeload') {
      return {
        status: 200,
        body: archiveOf(repositories.get(name)!.resolve(commit)!),
      };
    }
    const accepted = pathname.startsWith('/api/v3/app/')
      ? /^bearer ey[\w-]+\.[\w-]+\.[\w-]+$/i
      : `^Bearer ${token}$`;
    if (!request.headers.authorization?.match(accepted)) {
      return refuse(401, 'Bad credentials');
    }
    if (pathname === '/api/graphql') {
      return answerGraphql(request, repositories);
    }
    const { route, params } = matchRoute(
      Object.keys(routes),
      request.method,
      pathname.replace(/^\/api\/v3/, ''),
    );
    checkRequest(route, request);
    const repo = repositories.get(params.repo)!;
    if (params.repo && !repo) {
      return refuse(404, 'Not Found');
    }
    const reply = routes[route]({ ...request, repo, params });
    // The description has no answer for a missing permission, and predates a ruleset's merge methods.
    return reply.status === 403 || route === RULES_ROUTE
      ? reply
      : checkedReply(route, reply);
  }

  const server = await serve(answer);
  const { close, url, ...faults } = await startFaultProxy(server.url, KINDS);
  return {
    ...faults,
    integrations: {
      github: [{ host: new URL(url).host, apiBaseUrl: `${url}/api/v3`, token }],
    },
    token,
    reviewer: 'reviewer',
    async createRepository(files) {
      const name = `fleet-${repositories.size + 1}`;
      const repository = new FakeRepository(`${url}/${OWNER}/${name}`);
      repositories.set(name, repository);
      if (files) {
        await repository.asPerson().commit({ files });
      }
      return repository.asPerson();
    },
    stop: () => close().then(server.close),
  };
}
