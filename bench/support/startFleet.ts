import type { ResourcesResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  type Sandbox,
  startPortal,
  startSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { OnStop } from '../Benchmark';
import { callPortal } from './callPortal';
import { type Recorder, recordCalls } from './recordCalls';
import { seedRegistered } from './seedRegistered';

export type Fleet = {
  size: number;
  /** Such as `1,000 clusters`. */
  label: string;
  sandbox: Sandbox;
  /** What the portal asks of Gitea. */
  git: Recorder;
  call<T>(path: string, body?: object): Promise<T>;
  /** The milliseconds of CPU that the portal has used, the bytes on its heap after a collection, or its event loop's longest stall since the last such question. */
  usage(what: 'cpu' | 'heap' | 'stall'): Promise<number>;
};

type FleetOptions = {
  manifestOf?: Parameters<typeof seedRegistered>[2];
  /** Runs before the portal starts. */
  seed?(sandbox: Sandbox): Promise<void>;
  /** Runs as soon as the portal answers. */
  onStart?(fleet: Fleet): Promise<void>;
};

const PATIENCE = { timeoutMs: 20 * 60_000, intervalMs: 2_000 };

const LOCATIONS = [
  ...[
    'register-cluster',
    'change-cluster',
    'import-clusters',
    'decommission-cluster',
  ].map(name => `../../templates/${name}/template.yaml`),
  '../../examples/catalog/teams.yaml',
  join(__dirname, 'emptyTemplate.yaml'),
];

const APP_CONFIG = {
  // The default, rather than the sandbox's two seconds.
  clusterRegistration: { pollInterval: { seconds: 30 } },
  catalog: {
    // Reprocessing 10,000 entities every two minutes would take a core, whoever provides them.
    processingInterval: { hours: 1 },
    locations: LOCATIONS.map(target => ({ type: 'file', target })),
  },
};

/** @param filter - more of the query, that every cluster must match too */
export async function waitUntilReady(
  { size, call }: Fleet,
  filter = '',
): Promise<void> {
  await waitFor(
    `${size} ready clusters`,
    async () => {
      const { matching, complete } = await call<ResourcesResponse>(
        `/cluster-registration/resources?phase=Ready&limit=0${filter}`,
      );
      return complete && matching === size;
    },
    PATIENCE,
  );
}

async function waitUntilRead(fleet: Fleet): Promise<void> {
  const { size, call } = fleet;
  const has = (count: number, filter: string): Promise<boolean> =>
    waitFor(
      `${count} entities with ${filter}`,
      async () => {
        const { totalItems } = await call<{ totalItems: number }>(
          `/catalog/entities/by-query?filter=${filter}&limit=1`,
        );
        return totalItems >= count;
      },
      PATIENCE,
    );
  await has(1, 'kind=template,metadata.name=register-cluster');
  await has(1, 'kind=template,metadata.name=empty');
  await has(1, 'kind=group,metadata.name=payments');
  await has(size, 'kind=resource');
  await waitUntilReady(fleet);
}

/**
 * A portal with so many registered clusters in Git, in the API server and in
 * the catalog. The simulators are stopped, as their work is not ours.
 */
export async function startFleet(
  size: number,
  onStop: OnStop,
  { manifestOf, seed, onStart }: FleetOptions = {},
): Promise<Fleet> {
  const sandbox = await startSandbox({
    portal: false,
    seed: false,
    allHooks: true,
    kubeconfigDelayMs: 0,
  });
  onStop(sandbox.stop);
  await seedRegistered(sandbox, size, manifestOf);
  await seed?.(sandbox);

  const git = await recordCalls(sandbox.gitea.url);
  onStop(git.stop);
  const file = join(sandbox.logDirectory, 'usage.json');
  const settings = {
    GITEA_URL: git.url,
    GITEA_HOST: new URL(git.url).host,
    NODE_OPTIONS: `--expose-gc --require ${JSON.stringify(join(__dirname, 'reportUsage.cjs'))}`,
    USAGE_FILE: file,
  };
  const portal = await startPortal(
    { ...sandbox.environment, ...settings },
    // Behind a large fleet, the templates queue for longer than startPortal waits.
    { appConfig: APP_CONFIG, templates: false },
  );
  onStop(portal.stop);

  const fleet: Fleet = {
    size,
    label: `${size.toLocaleString('en-US')} clusters`,
    sandbox,
    git,
    call: (path, body) => callPortal(sandbox.state, path, body),
    usage(what) {
      writeFileSync(file, what);
      process.kill(portal.server.pid!, 'SIGUSR2');
      return waitFor(
        'the portal’s usage',
        async () => JSON.parse(readFileSync(file, 'utf8'))[what],
        { ...PATIENCE, intervalMs: 20 },
      );
    },
  };
  await onStart?.(fleet);
  await waitUntilRead(fleet);
  return fleet;
}
