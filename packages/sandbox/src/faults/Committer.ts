import type { Commit, GiteaClient } from '../gitea/GiteaClient';

/** Commits one at a time, as Gitea fails a commit that races another. What waits for the base branch goes together. */
export class Committer {
  private last: Promise<unknown> = Promise.resolve();
  private batch?: { files: Commit['files']; done: Promise<string> };

  constructor(
    private readonly git: GiteaClient,
    private readonly repo: string,
  ) {}

  toBase(files: Commit['files']): Promise<string> {
    if (!this.batch) {
      const all: Commit['files'] = {};
      const done = this.inTurn(() => {
        this.batch = undefined;
        return { message: `Change ${Object.keys(all).join(', ')}`, files: all };
      });
      this.batch = { files: all, done };
    }
    Object.assign(this.batch.files, files);
    return this.batch.done;
  }

  toNewBranch(
    newBranch: string,
    message: string,
    files: Commit['files'],
  ): Promise<string> {
    return this.inTurn(() => ({ newBranch, message, files }));
  }

  private inTurn(commit: () => Commit): Promise<string> {
    const done = this.last.then(() =>
      this.git.commitFiles(this.repo, commit()),
    );
    this.last = done.catch(() => undefined);
    return done;
  }
}
