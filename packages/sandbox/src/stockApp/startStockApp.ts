import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { inCheckout } from '../checkout';
import { parseManifests } from '../kubernetes/readManifests';
import type { Portal } from '../portal/startPortal';
import { answersOk } from '../process/answersOk';
import { findProgram } from '../process/findProgram';
import { LOOPBACK } from '../process/ports';
import { Server } from '../process/Server';
import type { Sandbox } from '../Sandbox';
import { followGuide } from './followGuide';
import { provideSqlite } from './createStockApp';
import type { StockApp } from './StockApp';

const PROFILES_RBAC = [
  'examples/database/portal-rbac.yaml',
  'examples/gitops-bridge/portal-rbac.yaml',
];

/** What an adopter's app has before it meets us: an address, a Git host, and people in teams. */
function siteConfig(app: StockApp, { environment: sandbox }: Sandbox): object {
  const own = parse(readFileSync(join(app.folder, 'app-config.yaml'), 'utf8'));
  return {
    app: { baseUrl: sandbox.PORTAL_URL },
    backend: {
      baseUrl: sandbox.PORTAL_URL,
      // A stock app listens on every interface.
      listen: { host: LOOPBACK, port: Number(sandbox.PORTAL_PORT) },
      csp: { 'upgrade-insecure-requests': false },
      auth: {
        externalAccess: [
          ...own.backend.auth.externalAccess,
          {
            type: 'static',
            options: { token: sandbox.CI_TOKEN, subject: 'ci' },
          },
        ],
      },
    },
    auth: {
      providers: {
        guest: {
          userEntityRef: 'user:default/guest',
          ownershipEntityRefs: [
            'user:default/guest',
            'group:default/payments',
            'group:default/platform',
          ],
        },
      },
    },
    integrations: {
      github: [],
      gitea: [
        {
          host: sandbox.GITEA_HOST,
          baseUrl: sandbox.GITEA_URL,
          password: sandbox.GITEA_TOKEN,
        },
      ],
    },
    catalog: {
      locations: [
        ...own.catalog.locations.filter(
          ({ target }: { target: string }) => !target.endsWith('/org.yaml'),
        ),
        {
          type: 'file',
          target: inCheckout('examples/catalog/teams.yaml'),
          rules: [{ allow: ['User', 'Group'] }],
        },
      ],
    },
  };
}

/**
 * Follows the guide on the sandbox's cluster, and runs a built app as the
 * sandbox's portal. Resolves once a cluster can be registered.
 *
 * @param sandbox - one that was started without a portal
 * @param appConfig - laid over the app's configuration
 */
export async function startStockApp(
  app: StockApp,
  sandbox: Sandbox,
  appConfig: object = {},
): Promise<Portal & { variables: NodeJS.ProcessEnv }> {
  const { portalUrl, ciToken, kubeconfig, gitea } = sandbox.state;
  provideSqlite(app);
  // The guide serves no further profile, so the doctor would rightly object to these rights.
  const rights = PROFILES_RBAC.flatMap(file =>
    parseManifests(readFileSync(inCheckout(file), 'utf8'), file),
  );
  for (const manifest of rights) {
    await sandbox.kubernetes.client.delete(manifest);
  }
  const variables = await followGuide(app, 'cluster', {
    KUBECONFIG: kubeconfig,
    FLEET_REPOSITORY: `${gitea.url}/${gitea.repo}`,
    BACKSTAGE_URL: portalUrl,
  });
  const files = {
    'app-config.local.yaml': siteConfig(app, sandbox),
    'app-config.more.local.yaml': appConfig,
  };
  for (const [name, config] of Object.entries(files)) {
    writeFileSync(join(app.folder, name), JSON.stringify(config));
  }

  const url = `http://${LOOPBACK}:${sandbox.environment.PORTAL_PORT}`;
  const template = 'entities/by-name/template/default/register-cluster';
  const server = new Server({
    name: 'portal',
    command: findProgram('node'),
    // As `yarn start` runs it, but without the watcher that would hide a crash.
    args: [
      '--no-node-snapshot',
      ...['--require', '@backstage/cli/config/nodeTransform.cjs'],
      'src/index.ts',
      ...['app-config.yaml', ...Object.keys(files)].flatMap(name => [
        '--config',
        join(app.folder, name),
      ]),
    ],
    cwd: join(app.folder, 'packages/backend'),
    // The administrator's kubeconfig is not the portal's to use.
    env: { ...variables, KUBECONFIG: undefined, NODE_ENV: 'development' },
    logDirectory: sandbox.logDirectory,
    isReady: async () =>
      (await answersOk(`${url}/.backstage/health/v1/readiness`)) &&
      answersOk(`${url}/api/catalog/${template}`, ciToken),
  });
  await server.start();
  return { url: portalUrl, server, variables, stop: () => server.stop() };
}
