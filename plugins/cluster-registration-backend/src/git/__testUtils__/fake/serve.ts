import { createHash } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { type Listening, listen } from '../listen';
import type { FakeRepository } from './FakeRepository';

export type FakeRequest = {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  query: Record<string, string>;
  /** Parsed JSON, whose shape each route knows. */
  body: any;
};

export type FakeReply = {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
};

type RouteCall = FakeRequest & {
  repo: FakeRepository;
  params: Record<string, string>;
};

/** By `METHOD /path/{parameter}`. */
export type Routes = Record<string, (call: RouteCall) => FakeReply>;

export function refuse(status: number, message: string): FakeReply {
  return { status, body: { message } };
}

/** A parameter is one segment, so a client has to escape slashes. */
export function matchRoute(
  routes: string[],
  method: string,
  path: string,
): { route: string; params: Record<string, string> } {
  for (const route of routes) {
    const match = `${method} ${path}`.match(
      `^${route.replace(/{(\w+)}/g, '(?<$1>[^/]+)')}$`,
    );
    if (match) {
      const params = Object.entries(match.groups ?? {}).map(([key, value]) => [
        key,
        decodeURIComponent(value),
      ]);
      return { route, params: Object.fromEntries(params) };
    }
  }
  throw new Error('There is no such route');
}

/** One page of a list, with the Link header that both hosts send. */
export function pageOf<T>(
  items: T[],
  { url, query }: FakeRequest,
  defaultSize: number,
): { items: T[]; pages: number; link: string } {
  const size = Math.min(Number(query.per_page ?? defaultSize), 100);
  const page = Number(query.page ?? 1);
  const pages = Math.max(1, Math.ceil(items.length / size));
  const linkTo = (number: number, rel: string): string =>
    `<${url.origin}${url.pathname}?${new URLSearchParams({ ...query, page: String(number) })}>; rel="${rel}"`;
  return {
    items: items.slice((page - 1) * size, page * size),
    pages,
    link:
      page < pages
        ? `${linkTo(page + 1, 'next')}, ${linkTo(pages, 'last')}`
        : '',
  };
}

/** Serves JSON with ETags. Whatever `answer` throws is a broken contract, which `close` reports. */
export async function serve(
  answer: (request: FakeRequest) => FakeReply | Promise<FakeReply>,
): Promise<Listening> {
  const breaches: string[] = [];
  const server = await listen(async (request, response) => {
    const { method = 'GET', headers } = request;
    const url = new URL(request.url ?? '', `http://${headers.host}`);
    let reply: FakeReply;
    try {
      const sent = await text(request);
      const query = Object.fromEntries(url.searchParams);
      reply = await answer({
        method,
        url,
        headers,
        query,
        body: sent ? JSON.parse(sent) : undefined,
      });
    } catch (error) {
      breaches.push(`${method} ${request.url}: ${(error as Error).message}`);
      reply = refuse(500, (error as Error).message);
    }
    const body = Buffer.isBuffer(reply.body)
      ? reply.body
      : (JSON.stringify(reply.body) ?? '');
    const etag = `W/"${createHash('md5').update(body).digest('hex')}"`;
    if (
      method === 'GET' &&
      reply.status === 200 &&
      headers['if-none-match'] === etag
    ) {
      response.writeHead(304, { etag }).end();
    } else {
      response
        .writeHead(reply.status, {
          'content-type': 'application/json',
          etag,
          ...reply.headers,
        })
        .end(body);
    }
  });
  return {
    url: server.url,
    async close() {
      await server.close();
      if (breaches.length) {
        throw new Error(
          `The API's contract was broken:\n${breaches.join('\n')}`,
        );
      }
    },
  };
}
