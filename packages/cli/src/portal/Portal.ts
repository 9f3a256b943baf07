import type { JsonObject } from '@backstage/types';
import {
  type KubernetesFetch,
  PLUGIN_ID,
  RegistrationClient,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { setTimeout as sleep } from 'node:timers/promises';
import { CliError, EXIT, outageError } from '../CliError';
import type { Terminal } from '../output/Terminal';
import { type Answer, explainAnswer } from './explainAnswer';
import type { Connection } from './readConnection';

/** Tells the portal's answer from that of another server at the address. */
type Expected<T = JsonObject> = (body: Partial<T>) => unknown;

type Init = { method: string; body?: string };

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2_000;
// A connection that died silently must not use up a long wait.
const CALL_TIMEOUT_MS = 60_000;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isOutage(error: unknown): error is CliError {
  return error instanceof CliError && error.exitCode === EXIT.unreachable;
}

/** The portal's backend, with one deadline for everything that is asked of it. */
export class Portal {
  readonly backend = new RegistrationClient<Expected>(
    async (path, init, expected) =>
      Response.json(await this.ask(`/${PLUGIN_ID}${path}`, init, expected)),
  );

  private readonly startedAt = Date.now();
  private readonly deadline: AbortSignal;
  private hasAnswered = false;

  constructor(
    private readonly connection: Connection,
    private readonly timeoutSeconds: number,
    private readonly terminal: Terminal,
  ) {
    this.deadline = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  }

  /** Calls another plugin, such as the scaffolder. */
  call<T>(path: string, expected: Expected<T>, body?: object): Promise<T> {
    const init = { method: body ? 'POST' : 'GET', body: JSON.stringify(body) };
    return this.ask(path, init, expected);
  }

  /**
   * Repeats `attempt` until it answers something. A portal that goes away
   * meanwhile is waited for; one that never answered is more likely a wrong address.
   */
  async poll<T>(
    attempt: () => Promise<T | undefined>,
    describeWait: () => string,
  ): Promise<T> {
    let outage = '';
    for (let pause = FIRST_PAUSE_MS; !this.deadline.aborted; pause *= 1.2) {
      try {
        const result = await attempt();
        if (result !== undefined) {
          return result;
        }
        outage = '';
      } catch (error) {
        if (!isOutage(error)) {
          throw error;
        }
        // A call that our own deadline cut short says nothing about the portal.
        if (this.deadline.aborted) {
          break;
        }
        if (!this.hasAnswered) {
          throw error;
        }
        if (outage !== error.message) {
          outage = error.message;
          this.terminal.report(`Still trying. ${outage}`);
        }
      }
      const seconds = Math.round((Date.now() - this.startedAt) / 1000);
      this.terminal.progress(`Waiting, ${seconds} of ${this.timeoutSeconds} s`);
      // It rejects at the deadline, which the loop sees for itself.
      await sleep(Math.min(pause, LONGEST_PAUSE_MS), undefined, {
        signal: this.deadline,
      }).catch(() => {});
    }
    const state = this.hasAnswered
      ? `${describeWait()} ${outage}`
      : `No answer had come from ${this.connection.url} by then.`;
    throw outageError(
      `Gave up after ${this.timeoutSeconds} s. ${state}`.trim(),
    );
  }

  /** The way that a browser takes to a cluster. Its answers may quote the token: see `redact`. */
  kubernetesProxy(cluster: string): KubernetesFetch {
    const { url, token } = this.connection;
    return (path, init) =>
      fetch(`${url}/api/kubernetes/proxy${path}`, {
        ...init,
        headers: {
          ...init.headers,
          authorization: `Bearer ${token}`,
          'backstage-kubernetes-cluster': cluster,
        },
        redirect: 'manual',
        signal: AbortSignal.any([this.deadline, init.signal]),
      });
  }

  /** An error may quote the request, and we print errors. */
  redact(text: string): string {
    return text.replaceAll(this.connection.token, '***');
  }

  requireTimeLeft(): void {
    if (this.deadline.aborted) {
      throw outageError(`Gave up after ${this.timeoutSeconds} s.`);
    }
  }

  private async ask<T>(
    path: string,
    init: Init,
    expected: Expected<T>,
  ): Promise<T> {
    const answer = await this.send(path, init);
    if (answer.status < 300 && answer.body && expected(answer.body)) {
      this.hasAnswered = true;
      return answer.body as T;
    }
    throw explainAnswer(this.connection.url, answer);
  }

  private async send(path: string, init: Init): Promise<Answer> {
    const { url, token } = this.connection;
    const timeout = AbortSignal.timeout(CALL_TIMEOUT_MS);
    try {
      const response = await fetch(`${url}/api${path}`, {
        ...init,
        headers: {
          authorization: `Bearer ${token}`,
          'content-type': 'application/json',
        },
        // Following would drop the token, and turn a POST into a GET.
        redirect: 'manual',
        signal: AbortSignal.any([this.deadline, timeout]),
      });
      return {
        status: response.status,
        body: parseJson(this.redact(await response.text())),
        location: response.headers.get('location') ?? undefined,
      };
    } catch (error) {
      const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw outageError(
        this.deadline.aborted || timeout.aborted
          ? `${url} did not answer in time.`
          : `Cannot reach ${url}: ${cause.message || cause.code}`,
      );
    }
  }
}
