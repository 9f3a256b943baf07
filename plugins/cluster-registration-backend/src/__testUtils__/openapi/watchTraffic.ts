import { rootHttpRouterServiceFactory } from '@backstage/backend-defaults/rootHttpRouter';
import { checkExchange } from './checkExchange';

const BASE = '/api/cluster-registration';
const BACKSTAGES_OWN = /\/\.(backstage|well-known)\//;

/** What departed from the OpenAPI description. It fails the test that is running. */
export const departures = [];

function failOnDepartures() {
  const found = [...new Set(departures.splice(0))];
  if (found.length) {
    throw new Error(`Not as openapi.yaml says:\n${found.join('\n')}`);
  }
}
afterEach(failOnDepartures);
afterAll(failOnDepartures);

function watch(request, response, next) {
  const { method, url } = request;
  const send = response.json.bind(response);
  response.json = answer => {
    const problems = checkExchange({
      method,
      url,
      body: request.body,
      status: response.statusCode,
      answer: JSON.parse(JSON.stringify(answer)),
    });
    departures.push(...problems.map(each => `${method} ${url}: ${each}`));
    return send(answer);
  };
  next();
}

function routesIn({ stack = [] }, prefix) {
  return stack.flatMap(({ route, regexp, handle }) => {
    if (route) {
      return Object.keys(route.methods).map(method =>
        `${method} ${prefix}${route.path}`.replace(/\/$/, ''),
      );
    }
    // Express keeps a mount path only as an expression.
    const mount = regexp.source.match(/\\\/[\w-]+/g) ?? [];
    return routesIn(handle, prefix + mount.join('').replaceAll('\\', ''));
  });
}

/** A root router that checks all of the plugin's traffic, and can list its routes. */
export function watchTraffic() {
  let root;
  return {
    factory: rootHttpRouterServiceFactory({
      configure({ app, routes, applyDefaults }) {
        root = routes;
        app.use(BASE, (request, response, next) =>
          BACKSTAGES_OWN.test(request.path)
            ? next()
            : watch(request, response, next),
        );
        applyDefaults();
      },
    }),
    routes: () =>
      routesIn(root, '')
        .filter(route => route.includes(BASE) && !BACKSTAGES_OWN.test(route))
        .map(route => route.replace(BASE, '').replace(/:(\w+)/g, '{$1}')),
  };
}
