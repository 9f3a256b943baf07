import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { waitFor } from './waitFor';

export type ServerOptions = {
  /** Names the server in messages, and its log file. */
  name: string;
  command: string;
  args: string[];
  logDirectory: string;
  isReady: () => Promise<boolean>;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  user?: { uid: number; gid: number };
  /** Called when the server ends after it was ready, without being told to. */
  onCrash?: (error: Error) => void;
};

// Leaves a watcher in the server's process group that kills the group when our
// end of the pipe closes. That happens however we die, SIGKILL included.
const TIE_TO_PARENT = `
exec 3<&0
(read -r _ <&3; kill -KILL 0) &
exec "$@" </dev/null 3<&-`;

const START_TIMEOUT_MS = 180_000;
const TAIL_LINES = 20;

/** A server process that cannot outlive this one. It can be stopped and started again. */
export class Server {
  readonly logFile: string;
  private running?: { child: ChildProcess; ended: Promise<string> };

  constructor(private readonly options: ServerOptions) {
    this.logFile = join(options.logDirectory, `${options.name}.log`);
  }

  get pid(): number | undefined {
    return this.running?.child.pid;
  }

  /** Resolves once the server is ready. */
  async start(): Promise<void> {
    const { name, isReady, onCrash } = this.options;
    if (this.running) {
      throw new Error(`${name} is already running.`);
    }
    const running = this.spawn();
    this.running = running;

    let ready = false;
    const gone = new AbortController();
    running.ended.then(how => {
      gone.abort(new Error(`${name} ${how} while starting.`));
      if (this.running === running) {
        this.running = undefined;
        if (ready) {
          onCrash?.(this.withLog(`${name} ${how}.`));
        }
      }
    });

    try {
      await waitFor(`${name} to be ready`, isReady, {
        timeoutMs: START_TIMEOUT_MS,
        intervalMs: 100,
        signal: gone.signal,
      });
      ready = true;
    } catch (error) {
      await this.stop();
      throw this.withLog((error as Error).message);
    }
  }

  /** Kills it outright: a graceful kube-apiserver waits a minute for its watches. */
  async stop(): Promise<void> {
    const running = this.running;
    this.running = undefined;
    running?.child.stdin?.destroy();
    await running?.ended;
  }

  private spawn(): { child: ChildProcess; ended: Promise<string> } {
    const { command, args, cwd, env, user, logDirectory } = this.options;
    mkdirSync(logDirectory, { recursive: true });
    const log = openSync(this.logFile, 'a');
    const child = spawn(
      '/bin/sh',
      ['-c', TIE_TO_PARENT, 'sh', command, ...args],
      { cwd, env, ...user, detached: true, stdio: ['pipe', log, log] },
    );
    closeSync(log);
    const ended = new Promise<string>(resolve => {
      child.once('error', error => resolve(`could not run (${error.message})`));
      child.once('exit', (code, signal) =>
        resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`),
      );
    });
    return { child, ended };
  }

  private withLog(message: string): Error {
    const lines = readFileSync(this.logFile, 'utf8').trimEnd().split('\n');
    const tail = lines.slice(-TAIL_LINES).map(line => `  ${line}`);
    return new Error(
      [`${message} The end of ${this.logFile}:`, ...tail].join('\n'),
    );
  }
}
