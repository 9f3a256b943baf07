import { setTimeout as sleep } from 'node:timers/promises';
import { CliError, EXIT } from '../CliError';
import type { Terminal } from '../Terminal';

type ErrorBody = {
  error?: { message?: string };
  /** The scaffolder's complaints about a template's values. */
  errors?: { stack?: string }[];
};

const POLL_INTERVAL_MS = 500;

function parseJson<T>(text: string): T | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The portal's backend, with one deadline for everything that is asked of it. */
export class Portal {
  static fromEnvironment({ env }: Terminal, timeoutSeconds: number): Portal {
    const url = env.BACKSTAGE_URL?.trim();
    const token = env.BACKSTAGE_TOKEN?.trim();
    if (!url || !token) {
      throw new CliError(
        EXIT.usage,
        `Set ${url ? 'BACKSTAGE_TOKEN to a service token of the portal' : 'BACKSTAGE_URL to the portal’s address'}.`,
      );
    }
    if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
      throw new CliError(
        EXIT.usage,
        'BACKSTAGE_URL must be an address such as https://portal.example.org.',
      );
    }
    // fetch would quote a malformed token in its error.
    if (!/^[\x21-\x7e]+$/.test(token)) {
      throw new CliError(
        EXIT.usage,
        'BACKSTAGE_TOKEN holds a space or another character that no token has.',
      );
    }
    return new Portal(url.replace(/\/+$/, ''), token, timeoutSeconds);
  }

  private readonly deadline: AbortSignal;

  private constructor(
    readonly url: string,
    private readonly token: string,
    private readonly timeoutSeconds: number,
  ) {
    this.deadline = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
  }

  async call<T>(path: string, body?: object): Promise<T> {
    const { status, text } = await this.send(path, body);
    const parsed = parseJson<T & ErrorBody>(text);
    if (status < 300 && parsed) {
      return parsed;
    }
    if (status === 401) {
      throw new CliError(
        EXIT.failed,
        `${this.url} does not accept BACKSTAGE_TOKEN.`,
      );
    }
    const reason =
      parsed?.error?.message ??
      parsed?.errors
        ?.map(({ stack }) => stack?.replace(/^instance\.?\s*/, ''))
        .join('\n') ??
      'That is not an answer of Backstage’s backend. Check BACKSTAGE_URL.';
    throw new CliError(
      status >= 502 || status === 429 ? EXIT.unreachable : EXIT.failed,
      `${this.url} answered ${status}: ${reason.replaceAll(this.token, '***')}`,
    );
  }

  /** Repeats `attempt` until it answers something. A portal that restarts meanwhile is waited for. */
  async poll<T>(
    attempt: () => Promise<T | undefined>,
    describeWait: () => string,
  ): Promise<T> {
    let outage = '';
    while (!this.deadline.aborted) {
      try {
        const result = await attempt();
        if (result !== undefined) {
          return result;
        }
        outage = '';
      } catch (error) {
        if (!(
          error instanceof CliError && error.exitCode === EXIT.unreachable
        )) {
          throw error;
        }
        outage = this.deadline.aborted ? outage : ` ${error.message}`;
      }
      await sleep(POLL_INTERVAL_MS);
    }
    throw new CliError(
      EXIT.unreachable,
      `Gave up after ${this.timeoutSeconds} s. ${describeWait()}${outage}`,
    );
  }

  private async send(
    path: string,
    body?: object,
  ): Promise<{ status: number; text: string }> {
    try {
      const response = await fetch(`${this.url}/api${path}`, {
        method: body ? 'POST' : 'GET',
        headers: {
          authorization: `Bearer ${this.token}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify(body),
        signal: this.deadline,
      });
      return { status: response.status, text: await response.text() };
    } catch (error) {
      const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
      throw new CliError(
        EXIT.unreachable,
        `Cannot reach ${this.url}: ${cause.message || cause.code}`,
      );
    }
  }
}
