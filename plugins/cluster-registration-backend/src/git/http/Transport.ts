import { ServiceUnavailableError, isError } from '@backstage/errors';
import { setTimeout as sleep } from 'node:timers/promises';
import { reasonOf } from '../../reasonOf';
import { type Attempt, type CallObserver, outcomeOf } from './CallObserver';
import { adviceFor, safeLine, wordsIn } from './explain';
import { HostError } from './HostError';
import { limitedUntil } from './limitedUntil';
import { readText } from './readText';

export type Call = {
  method: string;
  url: string;
  headers?: Record<string, string>;
  body?: string;
  /** Says that a POST changes nothing, and so may be repeated. */
  onlyReads?: boolean;
  mode?: RequestMode;
  /** Says that the host has much work to do, and so gets more time. */
  slow?: boolean;
  /** Says that the host may limit this kind of call alone, as GitLab does archives. */
  download?: boolean;
};

export type TransportOptions = {
  repository: string;
  integration: 'github' | 'gitlab' | 'gitea';
  /** For the Authorization header, which `fetch` drops on a redirect to another origin. */
  authorization(): Promise<string | undefined>;
  /** A credential that the header does not hold as it is. */
  password?: string;
  observer?: CallObserver;
};

const MAX_WAIT_MS = 10_000;
const MAX_WAITS = 2;
const RETRY_DELAY_MS = 250;
const GATEWAY_ERRORS = [502, 503, 504];
const MAX_ERROR_BYTES = 1024 * 1024;

function isRead({ method, onlyReads }: Call): boolean {
  return onlyReads ?? method === 'GET';
}

function isTimeout(error: unknown): boolean {
  return isError(error) && error.name === 'TimeoutError';
}

/**
 * Credentials, rate limits and retries for all three hosts. The client
 * libraries' own would repeat a write after a 5xx, or wait out an hour's limit.
 */
export class Transport {
  private readonly secrets = new Set<string>();
  private readonly resumeAt = { all: 0, downloads: 0 };

  constructor(private readonly options: TransportOptions) {
    if (options.password) {
      this.secrets.add(options.password);
    }
  }

  /** Resolves to a success or a 304. The time limit covers its body too. */
  async send(call: Call, timeoutMs: number): Promise<Response> {
    let mayRetry = isRead(call);
    for (let waits = 0; ;) {
      await this.waitOutLimit(
        call,
        waits <= MAX_WAITS ? MAX_WAIT_MS : -Infinity,
      );
      const authorization = await this.authorize(timeoutMs);
      const report = this.startAttempt(call);
      let response: Response;
      let words: string;
      try {
        response = await fetch(call.url, {
          method: call.method,
          body: call.body,
          mode: call.mode,
          headers: { ...call.headers, ...(authorization && { authorization }) },
          // After a 301 a POST is sent again as a GET, which would pass for success.
          redirect: call.method === 'GET' ? 'follow' : 'manual',
          signal: AbortSignal.timeout(timeoutMs),
        });
        if (response.ok || response.status === 304) {
          report(outcomeOf(response), response);
          return response;
        }
        words = wordsIn((await readText(response, MAX_ERROR_BYTES)) ?? '');
      } catch (error) {
        report(isTimeout(error) ? 'timeout' : 'unreachable');
        if (!mayRetry || isTimeout(error)) {
          throw this.unreachable(call, error);
        }
        mayRetry = false;
        continue;
      }

      // A call that was turned away did nothing, so even a write may go again.
      const until = limitedUntil(response, words);
      report(until ? 'rate_limited' : outcomeOf(response), response);
      if (until) {
        this.resumeAt[call.download ? 'downloads' : 'all'] = until;
        waits++;
      } else if (mayRetry && GATEWAY_ERRORS.includes(response.status)) {
        mayRetry = false;
        await sleep(RETRY_DELAY_MS);
      } else {
        throw this.refused(call, response.status, words);
      }
    }
  }

  refused(
    call: Call,
    status: number,
    words: string,
    advice: string = adviceFor(status, this.options.integration),
  ): HostError {
    const detail = this.safe(words);
    return new HostError(
      `${this.host} failed ${this.name(call)} (${status})${detail && `: ${detail}`}. ${advice}`,
      status,
      detail,
    );
  }

  /** The original error is not kept as the cause, since it may hold the request's headers. */
  unreachable(call: Call, error: unknown): Error {
    const reason = isTimeout(error)
      ? 'no answer in time'
      : this.safe(reasonOf(error));
    const doubt = isRead(call)
      ? ''
      : ' The change may have been made all the same.';
    return new ServiceUnavailableError(
      `${this.host} cannot be reached for ${this.name(call)}: ${reason}.${doubt} Check the host and its address under integrations.${this.options.integration}, then try again.`,
    );
  }

  private startAttempt({
    method,
    url,
  }: Call): (outcome: Attempt['outcome'], response?: Response) => void {
    const startedAt = performance.now();
    return (outcome, response) =>
      this.options.observer?.attempted({
        method,
        url,
        outcome,
        seconds: (performance.now() - startedAt) / 1000,
        headers: response?.headers,
      });
  }

  private get host(): string {
    return `The Git host of ${this.options.repository}`;
  }

  private name({ method, url }: Call): string {
    return `${method} ${new URL(url).pathname}`;
  }

  private safe(text: string): string {
    return safeLine(text, this.secrets);
  }

  /** Makes no call meanwhile, as GitHub bans clients that carry on. */
  private async waitOutLimit(
    { download }: Call,
    patienceMs: number,
  ): Promise<void> {
    const { all, downloads } = this.resumeAt;
    const resumeAt = Math.max(all, download ? downloads : 0);
    const wait = resumeAt - Date.now();
    if (wait > patienceMs) {
      this.options.observer?.held('refused');
      throw new ServiceUnavailableError(
        `${this.host} is limiting our calls until ${new Date(resumeAt).toISOString()}. Try again then, or give the portal credentials of its own under integrations.${this.options.integration}.`,
      );
    }
    if (wait > 0) {
      this.options.observer?.held('waited');
      await sleep(wait);
    }
  }

  /** A GitHub App's token takes calls of its own, which have no time limit. */
  private async authorize(timeoutMs: number): Promise<string | undefined> {
    let timer: NodeJS.Timeout | undefined;
    try {
      const header = await new Promise<string | undefined>(
        (resolve, reject) => {
          timer = setTimeout(
            () => reject(new Error('no answer in time')),
            timeoutMs,
          );
          this.options.authorization().then(resolve, reject);
        },
      );
      if (header) {
        this.secrets.add(header.slice(header.indexOf(' ') + 1));
      }
      return header;
    } catch (error) {
      throw new ServiceUnavailableError(
        `No token for ${this.options.repository} could be had: ${this.safe(reasonOf(error))}. Check integrations.${this.options.integration}, and that the app is installed on the repository.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }
}
