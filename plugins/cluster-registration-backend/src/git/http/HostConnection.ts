import { LRUCache } from 'lru-cache';
import { REPLY_TOO_LARGE } from './HostError';
import { chunksOf, readText } from './readText';
import { type Call, Transport, type TransportOptions } from './Transport';

export type Reply<T = unknown> = {
  status: number;
  headers: Record<string, string>;
  data: T;
};

type ConnectionOptions = TransportOptions & {
  /** The URLs that are read over and over, and worth a conditional request. */
  polled?: RegExp;
  timeoutMs?: number;
};

/** What a host's class is given. */
export type HostOptions = Pick<
  ConnectionOptions,
  'repository' | 'timeoutMs' | 'observer'
>;

const TIMEOUT_MS = 30_000;
// A host may have to build an archive, or write a thousand files.
const SLOW_TIMEOUT_FACTOR = 10;
const MAX_REPLY_BYTES = 48 * 1024 * 1024;

/** Calls one repository's host, and accepts only a whole answer. */
export class HostConnection {
  readonly transport: Transport;
  private readonly timeoutMs: number;
  /** By URL. */
  private readonly remembered = new LRUCache<string, Reply>({ max: 300 });

  constructor(private readonly options: ConnectionOptions) {
    this.transport = new Transport(options);
    this.timeoutMs = options.timeoutMs ?? TIMEOUT_MS;
  }

  async json<T>(call: Call): Promise<Reply<T>> {
    const polled = call.method === 'GET' && this.options.polled?.test(call.url);
    const known = polled ? this.remembered.get(call.url) : undefined;
    const headers = {
      ...call.headers,
      ...(known && { 'if-none-match': known.headers.etag }),
    };
    const response = await this.transport.send(
      { ...call, headers },
      this.timeoutMs * (call.slow ? SLOW_TIMEOUT_FACTOR : 1),
    );
    const reply =
      known && response.status === 304
        ? known
        : await this.parse(call, response);
    if (polled && reply.headers.etag) {
      this.remembered.set(call.url, reply);
    }
    return reply as Reply<T>;
  }

  async *download(call: Call): AsyncIterable<Uint8Array> {
    const response = await this.transport.send(
      { ...call, download: true },
      this.timeoutMs * SLOW_TIMEOUT_FACTOR,
    );
    try {
      yield* chunksOf(response);
    } catch (error) {
      throw this.transport.unreachable(call, error);
    }
  }

  private async parse(call: Call, response: Response): Promise<Reply> {
    const { status } = response;
    const text = await readText(response, MAX_REPLY_BYTES).catch(error => {
      throw this.transport.unreachable(call, error);
    });
    if (text === undefined) {
      throw this.transport.refused(
        call,
        REPLY_TOO_LARGE,
        'the reply is too large to read',
        'Split the change or the file.',
      );
    }
    const headers: Record<string, string> = {};
    response.headers.forEach((value, name) => (headers[name] = value));
    try {
      const empty = text === '' && call.method !== 'GET' && !call.onlyReads;
      return { status, headers, data: empty ? undefined : JSON.parse(text) };
    } catch {
      throw this.transport.refused(
        call,
        status,
        'the reply is not JSON',
        `Check the address under integrations.${this.options.integration}, and any proxy before the host.`,
      );
    }
  }
}
