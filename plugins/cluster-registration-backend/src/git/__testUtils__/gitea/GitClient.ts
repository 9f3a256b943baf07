import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Files, PersonsCommit } from '../TestHost';

function data(content: string | Buffer): Buffer[] {
  const bytes = Buffer.from(content);
  return [Buffer.from(`data ${bytes.length}\n`), bytes, Buffer.from('\n')];
}

function change(path: string, content: Files[string]): Buffer[] {
  if (content === null) {
    return [Buffer.from(`D ${path}\n`)];
  }
  if (typeof content === 'string' || Buffer.isBuffer(content)) {
    return [Buffer.from(`M 100644 inline ${path}\n`), ...data(content)];
  }
  return 'link' in content
    ? [Buffer.from(`M 120000 inline ${path}\n`), ...data(content.link)]
    : [Buffer.from(`M 160000 ${content.submodule} ${path}\n`)];
}

/** Pushes as a person would, which is far quicker than the API for many files. */
export class GitClient {
  private turn: Promise<unknown>;

  constructor(
    private readonly folder: string,
    private readonly token: string,
  ) {
    this.turn = this.git(['init', '--bare']);
  }

  commit(
    remote: string,
    commit: PersonsCommit,
    pushTo: string = remote,
  ): Promise<string> {
    const {
      files,
      message = 'Change files',
      branch = 'main',
      newBranch = branch,
      merging,
    } = commit;
    return this.inTurn(async () => {
      await this.git([
        'fetch',
        remote,
        `+refs/heads/${branch}:refs/heads/parent`,
      ]);
      const script = [
        Buffer.from(
          `commit refs/heads/work\ncommitter Test <test@example.org> now\n`,
        ),
        ...data(message),
        Buffer.from('from refs/heads/parent^0\n'),
        Buffer.from(merging ? `merge ${merging}\n` : ''),
        ...Object.entries(files).flatMap(([path, content]) =>
          change(path, content),
        ),
      ];
      await this.git(
        ['fast-import', '--force', '--date-format=now'],
        Buffer.concat(script),
      );
      await this.git(['push', pushTo, `work:refs/heads/${newBranch}`]);
      return this.git(['rev-parse', 'work']);
    });
  }

  async forcePush(
    remote: string,
    branch: string,
    commit: string,
  ): Promise<void> {
    await this.inTurn(() =>
      this.git(['push', '--force', remote, `${commit}:refs/heads/${branch}`]),
    );
  }

  async squashHistory(remote: string, onto?: string): Promise<void> {
    const commit = await this.inTurn(async () => {
      await this.git(['fetch', remote, 'refs/heads/main']);
      return this.git([
        ...['-c', 'user.name=Test', '-c', 'user.email=test@example.org'],
        ...['commit-tree', 'FETCH_HEAD^{tree}', '-m', 'Squash'],
        ...(onto ? ['-p', onto] : []),
      ]);
    });
    await this.forcePush(remote, 'main', commit);
  }

  log(remote: string, branch: string): Promise<string[]> {
    return this.inTurn(async () => {
      await this.git(['fetch', remote, `refs/heads/${branch}`]);
      const log = await this.git([
        'log',
        '--first-parent',
        '-z',
        '--format=%B',
        'FETCH_HEAD',
      ]);
      return log
        .split('\0')
        .map(message => message.trim())
        .filter(Boolean);
    });
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.turn.then(work);
    this.turn = result.catch(() => undefined);
    return result;
  }

  private async git(args: string[], input?: Buffer): Promise<string> {
    const running = promisify(execFile)(
      'git',
      ['-c', `http.extraHeader=Authorization: token ${this.token}`, ...args],
      {
        env: {
          NODE_ENV: 'test',
          PATH: process.env.PATH,
          GIT_DIR: this.folder,
          GIT_TERMINAL_PROMPT: '0',
        },
      },
    );
    running.child.stdin?.end(input);
    return (await running).stdout.trim();
  }
}
