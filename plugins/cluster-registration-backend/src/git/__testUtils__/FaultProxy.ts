import { once } from 'node:events';
import {
  type IncomingMessage,
  type ServerResponse,
  request as httpRequest,
} from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen } from './listen';
import type { CallKind, RunningHost } from './TestHost';

export type Fault =
  /** Answers in the host's place. */
  | { status: number; headers?: Record<string, string>; body?: string }
  /** Cuts the connection before the host sees the call. */
  | 'drop'
  /** Never answers. */
  | 'hang'
  /** The host acts on the call, and then the connection is cut. */
  | 'lose-reply'
  /** Passes on the first half of the body, as if that were all. */
  | 'truncate'
  /** Runs this, then lets the call through. */
  | { before(): Promise<unknown> };

type FaultProxy = Pick<RunningHost, 'calls' | 'failNext' | 'clearFaults'> & {
  url: string;
  close(): Promise<void>;
};

/** Stands before a host, under a sub-path if asked, to count calls and make them fail. */
export async function startFaultProxy(
  upstream: string,
  kinds: Record<CallKind, RegExp>,
  subPath: string = '',
): Promise<FaultProxy> {
  const calls: string[] = [];
  const faults: { pattern: RegExp; fault: Fault; times: number }[] = [];

  async function forward(
    request: IncomingMessage,
    body: Buffer,
  ): Promise<IncomingMessage> {
    const { method, headers, url = '' } = request;
    const path = url.startsWith(subPath)
      ? url.slice(subPath.length)
      : '/outside-the-sub-path';
    const [reply] = await once(
      httpRequest(upstream, { method, headers, path, agent: false }).end(body),
      'response',
    );
    return reply;
  }

  async function handle(
    request: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const call = `${request.method} ${decodeURIComponent(request.url ?? '')}`;
    const index = calls.push(call) - 1;
    const armed = faults.find(
      ({ pattern, times }) => times > 0 && pattern.test(call),
    );
    const fault = armed?.fault;
    if (armed) {
      armed.times--;
    }
    const body = await buffer(request);
    if (fault === 'hang') {
      return;
    }
    if (fault === 'drop') {
      response.destroy();
      return;
    }
    if (typeof fault === 'object' && 'status' in fault) {
      response
        .writeHead(fault.status, fault.headers)
        .end(fault.body ?? '{"message":"Injected failure"}');
      return;
    }
    if (typeof fault === 'object') {
      await fault.before();
    }

    const reply = await forward(request, body);
    const whole = await buffer(reply);
    if (calls[index] === call) {
      calls[index] = `${call} → ${reply.statusCode}`;
    }
    if (fault === 'lose-reply') {
      response.destroy();
      return;
    }
    const { 'content-length': _, connection: __, ...headers } = reply.headers;
    response
      .writeHead(reply.statusCode ?? 502, headers)
      .end(fault === 'truncate' ? whole.subarray(0, whole.length / 2) : whole);
  }

  const server = await listen((request, response) =>
    handle(request, response).catch(() => response.destroy()),
  );
  return {
    url: server.url + subPath,
    calls,
    close: server.close,
    failNext(call, fault, times = 1) {
      faults.push({
        pattern: typeof call === 'string' ? kinds[call] : call,
        fault,
        times,
      });
    },
    clearFaults() {
      faults.length = 0;
    },
  };
}
