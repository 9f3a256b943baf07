import {
  type Manifest,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  type Sandbox,
  startPortal,
  startSandbox,
  waitFor,
} from '@cluster-registration/sandbox';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type Recorder, recordCalls } from './recordCalls';
import { variedRegistration } from './variedRegistration';

export type Fleet = {
  sandbox: Sandbox;
  /** What the portal asks of Gitea. */
  git: Recorder;
  /** Calls the portal with the CI token. */
  call<T>(path: string, body?: object): Promise<T>;
};

const PATIENCE = { timeoutMs: 30 * 60_000, intervalMs: 2_000 };

const SETTINGS = {
  // The default, rather than the sandbox's two seconds.
  APP_CONFIG_clusterRegistration_pollInterval_seconds: '30',
  // Reprocessing 10,000 entities every two minutes would take a core, whoever provides them.
  APP_CONFIG_catalog_processingInterval_hours: '1',
};

const EMPTY_TEMPLATE = {
  apiVersion: 'scaffolder.backstage.io/v1beta3',
  kind: 'Template',
  metadata: { name: 'empty' },
  spec: { type: 'none', steps: [] },
};

async function addEmptyTemplate({
  sandbox: { gitea },
  git,
  call,
}: Fleet): Promise<void> {
  const repo = await gitea.client.createRepo('templates');
  await gitea.client.commitFiles(repo, {
    files: { 'empty.yaml': writeYaml(EMPTY_TEMPLATE) },
  });
  await call('/catalog/locations', {
    type: 'url',
    target: `${git.url}/${repo}/src/branch/main/empty.yaml`,
  });
  await waitFor(
    'the empty template',
    () => call('/catalog/entities/by-name/template/default/empty'),
    { timeoutMs: 600_000, intervalMs: 1_000 },
  );
}

/** Commits the manifests to the base branch, all at once. */
export async function push(
  { gitea, state }: Sandbox,
  manifests: Manifest[],
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'bench-fleet-'));
  const settings = [
    `http.extraHeader=Authorization: token ${gitea.token}`,
    'user.name=bench',
    'user.email=bench@example.org',
    'gc.auto=0',
  ];
  const git = (...args: string[]): Promise<unknown> =>
    promisify(execFile)(
      'git',
      [...settings.flatMap(each => ['-c', each]), ...args],
      { cwd: folder },
    );
  try {
    await git('clone', '--quiet', `${gitea.url}/${state.gitea.repo}.git`, '.');
    mkdirSync(join(folder, 'clusters/team-payments'), { recursive: true });
    for (const manifest of manifests) {
      writeFileSync(
        join(folder, `clusters/team-payments/${manifest.metadata.name}.yaml`),
        writeYaml(manifest),
      );
    }
    await git('add', '.');
    await git('commit', '--quiet', '--message=Add the fleet');
    await git('push', '--quiet');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * A portal with so many clusters in Git, in the API server and in the catalog.
 * The simulators are stopped, as their work is not ours.
 *
 * @param onStop - collects what has to be stopped, even if starting fails
 */
export async function startFleet(
  size: number,
  onStop: (stop: () => unknown) => void,
): Promise<Fleet> {
  const sandbox = await startSandbox({
    portal: false,
    seed: false,
    allHooks: true,
  });
  onStop(sandbox.stop);
  await Promise.all(Object.values(sandbox.simulators).map(each => each.stop()));

  const git = await recordCalls(sandbox.gitea.url);
  onStop(git.stop);
  const portal = await startPortal({
    ...sandbox.environment,
    ...SETTINGS,
    GITEA_URL: git.url,
    GITEA_HOST: new URL(git.url).host,
  });
  onStop(portal.stop);

  async function call<T>(path: string, body?: object): Promise<T> {
    const response = await fetch(`${portal.url}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${sandbox.state.ciToken}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    if (!response.ok) {
      throw new Error(
        `${path} answered ${response.status}: ${await response.text()}`,
      );
    }
    return response.json();
  }

  // Before the fleet, behind which a template would queue for minutes.
  await addEmptyTemplate({ sandbox, git, call });

  const manifests = Array.from({ length: size }, (_, index) =>
    variedRegistration(index, 'team-payments'),
  );
  await push(sandbox, manifests);
  const queue = manifests.values();
  await Promise.all(
    Array.from({ length: 4 }, async () => {
      for (const manifest of queue) {
        await sandbox.kubernetes.client.apply(manifest);
      }
    }),
  );

  await waitFor(
    `${size} entities`,
    async () =>
      (
        await call<{ totalItems: number }>(
          '/catalog/entities/by-query?filter=kind=resource&limit=1',
        )
      ).totalItems >= size,
    PATIENCE,
  );
  return { sandbox, git, call };
}
