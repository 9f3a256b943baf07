import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inCheckout } from '../checkout';
import type { PortalEnvironment } from '../portal/PortalEnvironment';
import { startPortal } from '../portal/startPortal';
import { startPostgres } from '../postgres/startPostgres';
import { claimPort, LOOPBACK } from '../process/ports';
import { Teardown } from '../process/Teardown';
import { waitFor } from '../process/waitFor';
import { startGateway, type Upstream } from './startGateway';

export type Replica = Upstream & {
  /** With SIGKILL. The gateway stops sending it requests. */
  stop(): Promise<void>;
  start(): Promise<void>;
  /** The bytes on its heap after a collection. */
  heap(): Promise<number>;
};

type Options = { logDirectory: string; onCrash?: (error: Error) => void };

const REPORT_HEAP = inCheckout('packages/sandbox/src/replicas/reportHeap.cjs');

async function startReplica(
  environment: PortalEnvironment,
  appConfig: object,
  options: Options,
  teardown: Teardown,
): Promise<Replica> {
  const port = await claimPort('a replica');
  const heapFile = join(options.logDirectory, 'heap');
  const own = {
    PORTAL_PORT: String(port),
    NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(REPORT_HEAP)}`,
    HEAP_FILE: heapFile,
  };
  const { server } = teardown.adopt(
    await startPortal(
      { ...environment, ...own },
      { ...options, appConfig, build: false },
    ),
  );
  const replica: Replica = {
    origin: `http://${LOOPBACK}:${port}`,
    ready: true,
    served: 0,
    async stop() {
      replica.ready = false;
      await server.stop();
    },
    async start() {
      await server.start();
      replica.ready = true;
    },
    async heap() {
      if (!server.pid) {
        throw new Error('The replica is not running.');
      }
      writeFileSync(heapFile, '');
      process.kill(server.pid, 'SIGUSR2');
      return waitFor(
        'the size of a replica’s heap',
        async () => Number(readFileSync(heapFile, 'utf8')),
        { timeoutMs: 120_000 },
      );
    },
  };
  return replica;
}

/** Runs two backends on one PostgreSQL, behind a gateway at `PORTAL_URL`. They serve the frontend as it was last built. */
export function startReplicas(
  environment: PortalEnvironment,
  options: Options,
): Promise<{ replicas: Replica[]; stop(): Promise<void> }> {
  return Teardown.onFailure(async teardown => {
    const replicas: Replica[] = [];
    teardown.adopt(
      await startGateway(Number(environment.PORTAL_PORT), replicas),
    );
    const postgres = teardown.adopt(await startPostgres(options));
    const appConfig = {
      backend: { database: { client: 'pg', connection: postgres.url } },
      // Two replicas that poll as often as the sandbox's one would keep Gitea busy.
      clusterRegistration: { pollInterval: { seconds: 10 } },
      scaffolder: {
        taskRecovery: { enabled: true, staleTimeout: { seconds: 10 } },
      },
    };
    // In turn, as the first creates the databases.
    for (const name of ['replica-1', 'replica-2']) {
      const logDirectory = join(options.logDirectory, name);
      replicas.push(
        await startReplica(
          environment,
          appConfig,
          { ...options, logDirectory },
          teardown,
        ),
      );
    }
    return { replicas, stop: teardown.run };
  });
}
