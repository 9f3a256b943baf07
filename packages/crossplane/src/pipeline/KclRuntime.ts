import type { JsonObject } from '@backstage/types';
import { readYaml } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PACKAGE_DIR } from '../paths';

type KclResponse = { yaml: string } | { error: string };

type Server = {
  child: ChildProcessWithoutNullStreams;
  /** In the order of their requests. */
  waiting: ((answer: KclResponse) => void)[];
  ended: Promise<void>;
};

/**
 * The official KCL runtime, in a `python` from PATH that has `kcl-lib`. The
 * process starts with the first program, and again if it dies.
 */
export class KclRuntime {
  private server: Server | undefined;
  private closed = false;

  /** Runs a program with `option("params")`, and gives its public variables. */
  async run(source: string, params: object): Promise<JsonObject> {
    if (this.closed) throw new Error('The KCL runtime has been closed.');
    this.server ??= this.start();
    const { child, waiting } = this.server;
    const answer = await new Promise<KclResponse>(resolve => {
      waiting.push(resolve);
      const request = { source, params: JSON.stringify(params) };
      child.stdin.write(`${JSON.stringify(request)}\n`);
    });
    if ('error' in answer) throw new Error(answer.error);
    // function-kcl also takes the YAML output, and reads it as Kubernetes does.
    const { documents, findings } = readYaml(answer.yaml);
    if (findings.length > 0) throw new Error(findings[0].message);
    return documents[0]?.value ?? {};
  }

  /** Lets running programs finish, then ends the process. */
  async close(): Promise<void> {
    this.closed = true;
    this.server?.child.stdin.end();
    await this.server?.ended;
  }

  private start(): Server {
    // KCL writes caches to its home and its working directory.
    const home = mkdtempSync(join(tmpdir(), 'kcl-'));
    const child = spawn(
      'python',
      ['-X', 'utf8', '-B', join(PACKAGE_DIR, 'src/pipeline/kcl_server.py')],
      { cwd: home, env: { ...process.env, HOME: home } },
    );
    const waiting: Server['waiting'] = [];
    let cause = '';

    createInterface({ input: child.stdout }).on('line', line => {
      // Anything else is the output of a print() in the program.
      if (/^\{"(yaml|error)": /.test(line)) waiting.shift()?.(JSON.parse(line));
    });
    child.stderr.on('data', (text: Buffer) => {
      cause = `${cause}${text}`.slice(-2000);
    });
    child.on('error', error => {
      cause = `python could not be started (${error.message})`;
    });
    // A broken pipe means that the process is gone, which 'close' reports.
    child.stdin.on('error', () => {});

    const ended = new Promise<void>(resolve => {
      child.on('close', (code, signal) => {
        this.server = undefined;
        rmSync(home, { recursive: true, force: true });
        const error = `The KCL runtime stopped: ${cause.trim() || (signal ?? `exit code ${code}`)}. It needs a python with kcl-lib on PATH, which npm run render sets up.`;
        waiting.splice(0).forEach(answer => answer({ error }));
        resolve();
      });
    });
    return { child, waiting, ended };
  }
}
