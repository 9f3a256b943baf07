import { appendFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

const HOOK = `#!/bin/sh
export GOGC=off
[ "$GITEA_INTERNAL_PUSH" = true ] || exec "\${GIT_DIR:-.}/hooks/\${0##*/}" "$@"
`;

/**
 * Each hook starts Gitea's large program anew, which is most of what a commit
 * or a pull request costs. This skips those that have nothing to do for us: the
 * hooks of Gitea's internal pushes, and `update`, which only guards `refs/pull`.
 * The others end too soon to need their garbage collected, and so does the repository.
 */
export async function useLightHooks(home: string): Promise<void> {
  const folder = join(home, 'light-hooks');
  await mkdir(folder, { mode: 0o755 });
  for (const name of ['pre-receive', 'post-receive', 'proc-receive']) {
    await writeFile(join(folder, name), HOOK, { mode: 0o755 });
  }
  await appendFile(
    join(home, 'app.ini'),
    `
[git.config]
core.hooksPath = ${folder}
maintenance.auto = false
receive.autogc = false
`,
  );
}
