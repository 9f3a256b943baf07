import { metrics as api } from '@opentelemetry/api';
import { startMetrics } from '../__testUtils__/startMetrics';
import { listen } from './__testUtils__/listen';
import { HostConnection } from './http/HostConnection';
import { measureGitCalls } from './measureGitCalls';

jest.mock('node:timers/promises', () => ({ setTimeout: jest.fn() }));

const metrics = startMetrics();
let server;
let replies;
let connection;
beforeAll(async () => {
  server = await listen((request, response) => {
    const [status, headers] = replies.shift() ?? [200];
    if (status === 'drop') {
      request.socket.destroy();
    } else {
      response.writeHead(status, headers).end('{}');
    }
  });
});
afterAll(() => server.close());
beforeEach(() => {
  const repository = 'https://git.example.org/a/b';
  replies = [];
  connection = new HostConnection({
    repository,
    integration: 'github',
    authorization: async () => undefined,
    observer: measureGitCalls(api.getMeter('test'), {
      id: 'fleet',
      repository,
    }),
  });
});

const call = (path = '/repos/a/b/pulls') =>
  connection.json({ method: 'GET', url: `${server.url}${path}` });
const counts = points =>
  Object.fromEntries(
    points.map(({ value, ...point }) => [
      point['git.outcome'],
      value.count ?? value,
    ]),
  );

it.each([
  ['/api/v1/repos/a/b', 'repository'],
  ['/api/v1/repos/a/b/branches/register/secret-name', 'branches'],
  ['/repos/a/b/git/trees/0123abc', 'trees'],
  ['/repos/pulls/git/contents/projects/x/y.yaml', 'contents'],
  ['/api/v4/projects/a%2Fb/repository/files/x.yaml/raw', 'files'],
  ['/api/v4/projects/a%2Fb/merge_requests/12/commits', 'merge_requests'],
  ['/api/v4/users?username=someone', 'users'],
  ['/api/graphql', 'graphql'],
  ['/some/thing', 'other'],
])('counts %s as %s', async (path, operation) => {
  await call(path);
  expect((await metrics.collect())['git.call.duration']).toMatchObject([
    { 'git.operation': operation, 'server.address': 'git.example.org' },
  ]);
});

it('counts each attempt by its outcome', async () => {
  replies = [[502], [200], ['drop'], [404]];
  await call();
  await expect(call()).rejects.toThrow('404');
  expect(counts((await metrics.collect())['git.call.duration'])).toEqual({
    server_error: 1,
    success: 1,
    unreachable: 1,
    client_error: 1,
  });
});

it('reports what is left of each budget, and the calls that a limit held back', async () => {
  replies = [
    [200, { 'x-ratelimit-remaining': '7', 'x-ratelimit-resource': 'graphql' }],
    [429, { 'retry-after': '9' }],
    [429, { 'retry-after': '3600', 'ratelimit-remaining': '0' }],
  ];
  await call();
  await expect(call()).rejects.toThrow('limiting');
  await expect(call()).rejects.toThrow('limiting');
  const points = await metrics.collect();
  expect(points['git.rate_limit.remaining']).toMatchObject([
    { 'git.rate_limit.resource': 'graphql', value: 7 },
    { 'git.rate_limit.resource': 'core', value: 0 },
  ]);
  expect(counts(points['git.rate_limit.held_calls'])).toEqual({
    waited: 1,
    refused: 2,
  });
  expect(counts(points['git.call.duration'])).toEqual({
    success: 1,
    rate_limited: 2,
  });
});
