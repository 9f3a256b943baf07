import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Teardown } from './Teardown';

// Standard input closes when we die. The pause lets the servers die first.
const REMOVE_WHEN_ORPHANED = 'read -r _; sleep 1; rm -rf "$1"';

/** Where Gitea and etcd keep their data. Tests put it in memory, as both sync every write. */
export const DATA_FOLDER = process.env.SANDBOX_DATA_FOLDER ?? tmpdir();

/** A folder that is removed on teardown, and also if this process is killed. */
export async function temporaryFolder(
  purpose: string,
  teardown: Teardown,
  parent: string = tmpdir(),
): Promise<string> {
  const folder = await mkdtemp(join(parent, `sandbox-${purpose}-`));
  const guard = spawn('/bin/sh', ['-c', REMOVE_WHEN_ORPHANED, 'sh', folder], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const guardEnded = once(guard, 'exit');
  teardown.add(async () => {
    guard.kill('SIGKILL');
    await guardEnded;
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  return folder;
}
