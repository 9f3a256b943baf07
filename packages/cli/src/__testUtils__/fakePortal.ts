import {
  formatErrors,
  formatFindingsLog,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const TOKEN = 'token-of-the-test';
export const PULL = 'https://git.example.org/fleet/pulls/7';
export const EDGE = 'fleet/cluster-registration/team-a/edge';

export const failure = (status, message, findings?) => response =>
  response
    .writeHead(status)
    .end(JSON.stringify({ error: { message, findings } }));

/** The events of a task whose action was refused. */
export const refusedTask = (name, findings) => [
  {
    id: 1,
    type: 'log',
    body: {
      message: `\u001b[31merror\u001b[39m: ${formatFindingsLog(findings)}`,
    },
  },
  {
    id: 2,
    type: 'completion',
    body: { error: { name, message: formatErrors(findings) } },
  },
];

export function item(resourceRef, phase, more = {}) {
  const [target, profile, namespace, name] = resourceRef.split('/');
  const value = phase === 'Ready' ? '10.31.103.7' : undefined;
  return {
    ref: { target, profile, namespace, name },
    ...(phase === 'Proposed'
      ? { pullRequest: { number: 7, url: PULL } }
      : { file: { url: `https://git.example.org/${name}.yaml` } }),
    summary: { phase, label: phase, facts: [{ label: 'IP address', value }] },
    ...more,
  };
}

/** The answer for the cluster `edge`. */
export function state(phase, more = {}, itemFields = {}) {
  const { summary, ...rest } = item(EDGE, phase, itemFields);
  return { unreachable: [], item: rest, summary, ...more };
}

/** Narrows a list by target, profile and namespace, as the backend does. */
function inScope(answer, url) {
  const query = new URLSearchParams(url.split('?')[1]);
  const matches = ({ ref }) =>
    ['target', 'profile', 'namespace'].every(
      part => !query.has(part) || query.has(part, ref[part]),
    );
  return Array.isArray(answer.items)
    ? { ...answer, items: answer.items.filter(matches) }
    : answer;
}

/**
 * A server that gives each route's answers in turn, and then repeats the last.
 * An answer is a body, or a function of the response.
 */
export function useFakePortal() {
  let routes;
  let server;
  const portal = {
    env: {},
    calls: [],
    route: (path, ...answers) => (routes[path] = answers),
    tasks: (...answers) => (routes['/scaffolder/v2/tasks'] = answers),
    task: (...answers) => (routes['/scaffolder/v2/tasks/1'] = answers),
    events: (...answers) => (routes['/scaffolder/v2/tasks/1/events'] = answers),
    fleet: (...answers) =>
      (routes['/cluster-registration/resources'] = answers),
    edge: (...answers) =>
      (routes[`/cluster-registration/resources/${EDGE}`] = answers),
    plans: (...answers) =>
      (routes['/cluster-registration/changes/plans'] = answers),
    importPlans: (...answers) =>
      (routes['/cluster-registration/imports/plans'] = answers),
    decommissions: (...answers) =>
      (routes[`/cluster-registration/decommissions/${EDGE}`] = answers),
    stop() {
      server.closeAllConnections();
      return new Promise(resolve => server.close(resolve));
    },
  };
  beforeEach(async () => {
    routes = { '/scaffolder/v2/tasks/1': [{ status: 'open' }] };
    portal.calls = [];
    let followed;
    server = createServer(async (request, response) => {
      const body = await text(request);
      portal.calls.push({ url: request.url, body: body && JSON.parse(body) });
      const answers =
        request.headers.authorization === `Bearer ${TOKEN}`
          ? routes[request.url.replace(/^\/api|\?.*/g, '')]
          : [failure(401, 'Illegal token')];
      // A look at Git just after one at the index finds the same.
      const confirms = followed?.url === `${request.url}?refresh=false`;
      const answer = confirms
        ? followed.answer
        : ((answers?.length > 1 ? answers.shift() : answers?.[0]) ??
          failure(404));
      followed = { url: request.url, answer };
      return typeof answer === 'function'
        ? answer(response)
        : response.end(JSON.stringify(inScope(answer, request.url)));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    portal.env = {
      BACKSTAGE_URL: `http://127.0.0.1:${server.address().port}`,
      BACKSTAGE_TOKEN: TOKEN,
    };
  });
  afterEach(() => portal.stop());
  return portal;
}
