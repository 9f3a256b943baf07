import { spawnSync } from 'node:child_process';
import { chown } from 'node:fs/promises';
import { dirname } from 'node:path';
import { toolsPath } from '../checkout';
import type { Teardown } from './Teardown';
import { temporaryFolder } from './temporaryFolder';

export type UnprivilegedHome = {
  folder: string;
  /** Absent when we are not root, and the server runs as ourselves. */
  user?: { uid: number; gid: number };
  /** Whether that user can run this shell script. */
  succeeds(script: string, ...args: string[]): boolean;
};

const NOBODY = { uid: 65534, gid: 65534 };

/**
 * A folder for a server that refuses to run as root. Root runs it as `nobody`,
 * who may be unable to reach the checkout, so the folder is a temporary one.
 */
export async function unprivilegedHome(
  server: string,
  teardown: Teardown,
  parent?: string,
): Promise<UnprivilegedHome> {
  const folder = await temporaryFolder(server.toLowerCase(), teardown, parent);
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  const succeeds = (script: string, ...args: string[]): boolean =>
    spawnSync('/bin/sh', ['-c', script, 'sh', ...args], {
      env: { PATH: toolsPath(), HOME: folder },
      ...user,
    }).status === 0;
  if (user) {
    await chown(folder, user.uid, user.gid);
    if (!succeeds('test -w "$1"', folder)) {
      throw new Error(
        `${server} runs as the user 'nobody', who cannot reach ${dirname(folder)}. ` +
          'Set TMPDIR to a folder that everyone can enter.',
      );
    }
  }
  return { folder, user, succeeds };
}
