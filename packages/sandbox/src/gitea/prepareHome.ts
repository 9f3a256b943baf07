import { chown, copyFile, link, writeFile } from 'node:fs/promises';
import { delimiter, join } from 'node:path';
import { toolsPath } from '../checkout';
import { findProgram } from '../process/findProgram';
import { GO_SETTINGS } from '../process/goSettings';
import type { Teardown } from '../process/Teardown';
import { DATA_FOLDER } from '../process/temporaryFolder';
import { unprivilegedHome } from '../process/unprivilegedHome';

/** How to run the `gitea` program. */
export type GiteaHome = {
  command: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  user?: { uid: number; gid: number };
};

/** Puts the program beside its data if the user who runs it cannot reach the checkout. */
export async function prepareHome(
  settings: string,
  teardown: Teardown,
): Promise<GiteaHome> {
  const { folder, user, succeeds } = await unprivilegedHome(
    'Gitea',
    teardown,
    DATA_FOLDER,
  );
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
      ...GO_SETTINGS,
    },
    user,
  };
  if (!user) {
    return home;
  }

  await chown(settingsFile, user.uid, user.gid);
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
