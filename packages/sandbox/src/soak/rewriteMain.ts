import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { GiteaClient } from '../gitea/GiteaClient';
import { findProgram } from '../process/findProgram';
import { Teardown } from '../process/Teardown';
import { temporaryFolder } from '../process/temporaryFolder';

export type Rewrite = 'squash the history' | 'drop the last commit';

/** Force-pushes, which Gitea's API cannot. */
export async function rewriteMain(
  client: GiteaClient,
  repo: string,
  rewrite: Rewrite,
): Promise<void> {
  const settings = [
    `http.extraHeader=Authorization: token ${client.token}`,
    'user.name=Reviewer',
    'user.email=reviewer@example.org',
  ].flatMap(each => ['-c', each]);
  const teardown = new Teardown();
  try {
    const cwd = await temporaryFolder('clone', teardown);
    const git = async (...args: string[]): Promise<string> =>
      (
        await promisify(execFile)(findProgram('git'), [...settings, ...args], {
          cwd,
        })
      ).stdout.trim();
    await git('clone', '--quiet', '--bare', client.cloneUrl(repo), '.');
    const commit =
      rewrite === 'squash the history'
        ? await git('commit-tree', 'main^{tree}', '-m', 'Squash')
        : 'main^';
    await git('push', '--force', 'origin', `${commit}:refs/heads/main`);
  } finally {
    await teardown.run();
  }
}
