import type { ResourcesResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  type Sandbox,
  startPortal,
  startSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { seedRegistered } from './seedRegistered';

export type MeteredPortal = {
  sandbox: Sandbox;
  /** Calls our backend with the CI token. */
  get<T>(path: string): Promise<T>;
  /** The milliseconds of CPU that its process has used, or the bytes on its heap after a collection. */
  usage(what: 'cpu' | 'heap'): Promise<number>;
};

const PATIENCE = { timeoutMs: 15 * 60_000, intervalMs: 1_000 };
const IDLE_CPU_MS_PER_SECOND = 60;

/**
 * A portal that has read so many registered clusters, and come to rest. The catalog
 * takes their entities but does not process them, which would keep a core busy for minutes.
 *
 * @param onStop - collects what has to be stopped, even if starting fails
 */
export async function startMeteredPortal(
  size: number,
  onStop: (stop: () => unknown) => void,
): Promise<MeteredPortal> {
  const sandbox = await startSandbox({
    portal: false,
    seed: false,
    kubeconfigDelayMs: 0,
  });
  onStop(sandbox.stop);
  await seedRegistered(sandbox, size);

  const file = join(sandbox.logDirectory, 'usage.json');
  const settings = {
    NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(join(__dirname, 'reportUsage.cjs'))}`,
    USAGE_FILE: file,
    APP_CONFIG_catalog_processingInterval: 'false',
    APP_CONFIG_clusterRegistration_pollInterval_seconds: '30',
  };
  const portal = await startPortal(
    { ...sandbox.environment, ...settings },
    { templates: false },
  );
  onStop(portal.stop);

  async function get<T>(path: string): Promise<T> {
    const response = await fetch(
      `${portal.url}/api/cluster-registration${path}`,
      {
        headers: { authorization: `Bearer ${sandbox.state.ciToken}` },
      },
    );
    if (!response.ok) {
      throw new Error(
        `${path} answered ${response.status}: ${await response.text()}`,
      );
    }
    return response.json();
  }

  async function usage(what: 'cpu' | 'heap'): Promise<number> {
    writeFileSync(file, what);
    process.kill(portal.server.pid!, 'SIGUSR2');
    return waitFor(
      'the portal’s usage',
      async () => JSON.parse(readFileSync(file, 'utf8'))[what],
      { ...PATIENCE, intervalMs: 20 },
    );
  }

  await waitFor(
    `${size} ready clusters`,
    async () => {
      const { matching, complete } = await get<ResourcesResponse>(
        '/resources?phase=Ready&limit=0',
      );
      return complete && matching === size;
    },
    PATIENCE,
  );
  await waitFor(
    'the portal to come to rest',
    async () => {
      const before = await usage('cpu');
      await sleep(3_000);
      return (await usage('cpu')) - before < 3 * IDLE_CPU_MS_PER_SECOND;
    },
    PATIENCE,
  );
  return { sandbox, get, usage };
}
