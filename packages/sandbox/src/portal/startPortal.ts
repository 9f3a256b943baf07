import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inCheckout, toolsPath } from '../checkout';
import { answersOk } from '../process/answersOk';
import { findProgram } from '../process/findProgram';
import { claimPort, LOOPBACK } from '../process/ports';
import { Server } from '../process/Server';
import { Teardown } from '../process/Teardown';
import { temporaryFolder } from '../process/temporaryFolder';
import { buildFrontend } from './buildFrontend';
import type { PortalEnvironment } from './PortalEnvironment';

export type PortalOptions = {
  logDirectory?: string;
  /** False serves the frontend as it was last built. */
  build?: boolean;
  /** False does not wait for the templates, which a catalog that does not process never has. */
  templates?: boolean;
  /** Laid over app-config.yaml. */
  appConfig?: object;
  onCrash?: (error: Error) => void;
};

export type Portal = {
  url: string;
  /** Stop and start this to restart the backend. */
  server: Server;
  stop(): Promise<void>;
};

const TEMPLATE = 'template/default/register-cluster';

async function configArguments(
  appConfig: object | undefined,
  teardown: Teardown,
): Promise<string[]> {
  if (!appConfig) {
    return [];
  }
  const file = join(await temporaryFolder('config', teardown), 'more.yaml');
  await writeFile(file, JSON.stringify(appConfig));
  return ['--config', file];
}

/** Runs packages/backend, which also serves the frontend. Resolves once a cluster can be registered. */
export function startPortal(
  environment: PortalEnvironment,
  options: PortalOptions = {},
): Promise<Portal> {
  return Teardown.onFailure(async teardown => {
    const port = await claimPort('the portal', Number(environment.PORTAL_PORT));
    if (options.build ?? true) {
      await buildFrontend();
    }
    const url = `http://${LOOPBACK}:${port}`;
    const server = new Server({
      name: 'portal',
      command: findProgram('node'),
      args: [
        ...['--require', inCheckout('scripts/lib/requireSource.cjs')],
        'src/index.ts',
        ...['--config', inCheckout('app-config.yaml')],
        ...(await configArguments(options.appConfig, teardown)),
      ],
      cwd: inCheckout('packages/backend'),
      env: {
        ...process.env,
        ...environment,
        PATH: toolsPath(),
        // Backstage offers guest sign-in only in development.
        NODE_ENV: 'development',
      },
      logDirectory:
        options.logDirectory ?? (await temporaryFolder('portal', teardown)),
      onCrash: options.onCrash,
      isReady: async () =>
        (await answersOk(`${url}/.backstage/health/v1/readiness`)) &&
        (options.templates === false ||
          answersOk(
            `${url}/api/catalog/entities/by-name/${TEMPLATE}`,
            environment.CI_TOKEN,
          )),
    });
    await teardown.adopt(server).start();
    return { url: environment.PORTAL_URL, server, stop: teardown.run };
  });
}
