import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { createInterface } from 'node:readline';
import { githubAnnotation } from './githubAnnotation';
import { printable } from './printable';

type Output = {
  write(text: string): unknown;
  isTTY?: boolean;
  columns?: number;
};

/** The part of `process` that commands may touch. */
export type Host = {
  env: Record<string, string | undefined>;
  stdin?: NodeJS.ReadableStream & { isTTY?: boolean };
  stdout: Output;
  stderr: Output;
};

const CLEAR_LINE = '\r\u001b[K';

/** All output passes through here, so no text from a file or a server can act on the screen. */
export class Terminal {
  /** Whether standard output is kept for one JSON object. */
  json = false;
  private showsProgress = false;

  constructor(private readonly host: Host) {}

  /** Writes the result, to standard output. */
  print(text: string): void {
    this.write(this.host.stdout, text);
  }

  printJson(value: object): void {
    this.print(JSON.stringify(value, null, 2));
  }

  /** Ends a command with `value` under `--json`, and else with `text`. */
  printResult(value: object, text?: string): void {
    if (this.json) {
      this.printJson(value);
    } else if (text) {
      this.print(text);
    }
  }

  /** Writes a part of the result in words, where it does not get in the way of JSON. */
  say(text: string): void {
    this.write(this.json ? this.host.stderr : this.host.stdout, text);
  }

  /** Writes steps and problems, to standard error. */
  report(text: string): void {
    this.write(this.host.stderr, text);
  }

  /** Answers nothing where there is no person to ask. */
  async ask(question: string): Promise<string | undefined> {
    const { stdin: input, stderr } = this.host;
    if (!input?.isTTY) {
      return undefined;
    }
    this.clearProgress();
    stderr.write(printable(question));
    const lines = createInterface({ input });
    const { value = '' } = await lines[Symbol.asyncIterator]().next();
    lines.close();
    return value.trim();
  }

  /** Shows a line that the next output replaces. Logs are spared it. */
  progress(text: string): void {
    const { stderr, env } = this.host;
    if (stderr.isTTY && env.TERM !== 'dumb') {
      const width = (stderr.columns || 80) - 1;
      stderr.write(CLEAR_LINE + printable(text).slice(0, width));
      this.showsProgress = true;
    }
  }

  /** In GitHub Actions, marks the findings' lines. Its runner reads standard error too. */
  annotate(findings: Finding[]): void {
    const { stderr, env } = this.host;
    if (env.GITHUB_ACTIONS === 'true') {
      this.clearProgress();
      for (const finding of findings) {
        stderr.write(
          `${githubAnnotation(finding, env.GITHUB_WORKSPACE ?? '.')}\n`,
        );
      }
    }
  }

  private write(output: Output, text: string): void {
    this.clearProgress();
    output.write(`${text.split('\n').map(printable).join('\n')}\n`);
  }

  private clearProgress(): void {
    if (this.showsProgress) {
      this.host.stderr.write(CLEAR_LINE);
      this.showsProgress = false;
    }
  }
}
