import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type Page, root } from './pages';

const CLI = join(root, 'packages/cli/dist/clusterreg.cjs');
// These would change what the commands print, or whom they call.
const NOT_INHERITED = /^(BACKSTAGE_|GITHUB_|KUBECONFIG|INIT_CWD|FORCE_COLOR)/;

/** Where a page's commands run. It looks like the checkout, but new files go to a temporary folder. */
export class Checkout {
  readonly path = fs.mkdtempSync(join(tmpdir(), 'docs-'));

  constructor(
    page: Page,
    private readonly variables: Record<string, string> = {},
  ) {
    for (const name of fs.readdirSync(root)) {
      if (!name.startsWith('.')) {
        fs.symlinkSync(join(root, name), join(this.path, name));
      }
    }
    this.write('.bin/clusterreg', `#!/bin/sh\nexec node '${CLI}' "$@"\n`);
    fs.chmodSync(join(this.path, '.bin/clusterreg'), 0o755);
    for (const block of page.blocks.filter(({ marks }) => marks.file)) {
      this.write(block.marks.file, block.text);
    }
  }

  write(name: string, content: string): string {
    const file = join(this.path, name);
    fs.mkdirSync(dirname(file), { recursive: true });
    fs.writeFileSync(file, content, { flag: 'wx' });
    return file;
  }

  async run(script: string): Promise<{ code: number; output: string }> {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !NOT_INHERITED.test(name),
    );
    const child = spawn(
      'bash',
      ['-eo', 'pipefail', '-c', `exec 2>&1\n${script}`],
      {
        cwd: this.path,
        stdio: ['ignore', 'pipe', 'ignore'],
        timeout: 120_000,
        env: {
          ...Object.fromEntries(inherited),
          ...this.variables,
          PATH: join(this.path, '.bin') + delimiter + process.env.PATH,
        },
      },
    );
    const [output, [code]] = await Promise.all([
      text(child.stdout),
      once(child, 'close'),
    ]);
    return { code, output };
  }

  remove(): void {
    fs.rmSync(this.path, { recursive: true });
  }
}
