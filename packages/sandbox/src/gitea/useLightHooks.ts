import { randomUUID } from 'node:crypto';
import { appendFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inCheckout } from '../checkout';

/**
 * Each hook starts Gitea's large program anew, which is most of what a commit
 * or a pull request costs. This skips those that have nothing to do for us: the
 * hooks of Gitea's internal pushes, and `update`, which only guards `refs/pull`.
 * The others only report the push to the server, which checks and records it.
 * For a push to one branch a shell script makes that report instead.
 */
export async function useLightHooks(home: string, url: string): Promise<void> {
  const { hostname, port } = new URL(url);
  const token = randomUUID();
  const template = inCheckout('packages/sandbox/src/gitea/lightHook.sh');
  const hook = (await readFile(template, 'utf8'))
    .replace('@ADDRESS@', `${hostname}/${port}`)
    .replace('@TOKEN@', token);
  const folder = join(home, 'light-hooks');
  await mkdir(folder, { mode: 0o755 });
  for (const name of ['pre-receive', 'post-receive', 'proc-receive']) {
    await writeFile(join(folder, name), hook, { mode: 0o755 });
  }
  await appendFile(
    join(home, 'app.ini'),
    `
[security]
INTERNAL_TOKEN = ${token}

[git.config]
core.hooksPath = ${folder}
maintenance.auto = false
receive.autogc = false

; After each push these work out a repository's languages and licence.
[queue.repo_stats_update]
TYPE = dummy

[queue.repo_license_updater]
TYPE = dummy
`,
  );
}
