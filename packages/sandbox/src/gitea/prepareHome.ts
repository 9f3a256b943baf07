import { spawnSync } from 'node:child_process';
import { chown, copyFile, link, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { toolsPath } from '../checkout';
import { findProgram } from '../process/findProgram';
import { LESS_COLLECTING } from '../process/goSettings';
import type { Teardown } from '../process/Teardown';
import { temporaryFolder } from '../process/temporaryFolder';

/** How to run the `gitea` program. */
export type GiteaHome = {
  command: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  user?: { uid: number; gid: number };
};

const NOBODY = { uid: 65534, gid: 65534 };

/**
 * Gitea refuses to run as root, so root runs it as `nobody`, who may be unable
 * to reach the checkout. Its data therefore lives in a temporary folder, and
 * the program is put there too when need be.
 */
export async function prepareHome(
  settings: string,
  teardown: Teardown,
): Promise<GiteaHome> {
  const folder = await temporaryFolder('gitea', teardown);
  const settingsFile = join(folder, 'app.ini');
  await writeFile(settingsFile, settings);
  const home: GiteaHome = {
    command: findProgram('gitea'),
    cwd: folder,
    env: {
      // Gitea runs Git dozens of times for a commit, and the system's starts twice as fast as ours.
      PATH: ['/usr/bin', toolsPath()].join(delimiter),
      HOME: folder,
      GITEA_WORK_DIR: folder,
      ...LESS_COLLECTING,
    },
  };
  if (process.getuid?.() !== 0) {
    return home;
  }

  home.user = NOBODY;
  await chown(folder, NOBODY.uid, NOBODY.gid);
  await chown(settingsFile, NOBODY.uid, NOBODY.gid);
  const succeeds = (script: string, ...args: string[]) =>
    spawnSync('/bin/sh', ['-c', script, 'sh', ...args], {
      env: home.env,
      ...NOBODY,
    }).status === 0;

  if (!succeeds('test -w "$1"', folder)) {
    throw new Error(
      `Gitea runs as the user 'nobody', who cannot reach ${dirname(folder)}. ` +
        'Set TMPDIR to a folder that everyone can enter.',
    );
  }
  if (!succeeds('git --version')) {
    throw new Error(
      "Gitea runs as the user 'nobody', who can reach neither this checkout's Git " +
        'nor another on PATH. Install Git for all users, or run this as a user other than root.',
    );
  }
  if (!succeeds('test -x "$1"', home.command)) {
    const reachable = join(folder, 'gitea');
    await link(home.command, reachable).catch(() =>
      copyFile(home.command, reachable),
    );
    home.command = reachable;
  }
  return home;
}
