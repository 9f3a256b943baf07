import type { JsonObject } from '@backstage/types';
import {
  type Manifest,
  writeYaml,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Sandbox } from '@cluster-registration/sandbox';
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Commits the manifests to the base branch, all at once, with a kustomization that lists them. */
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
    const clusters = join(folder, 'clusters/team-payments');
    const write = (name: string, value: JsonObject): string => {
      writeFileSync(join(clusters, name), writeYaml(value));
      return name;
    };
    mkdirSync(clusters, { recursive: true });
    const files = manifests.map(each =>
      write(`${each.metadata.name}.yaml`, each),
    );
    write('kustomization.yaml', {
      apiVersion: 'kustomize.config.k8s.io/v1beta1',
      kind: 'Kustomization',
      resources: files.sort(),
    });
    await git('add', '.');
    await git('commit', '--quiet', '--message=Add the fleet');
    await git('push', '--quiet');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
