import { once } from 'node:events';
import * as http from 'node:http';
import * as https from 'node:https';
import { pipeline } from 'node:stream/promises';

/** Sends a request on to the server at `origin`, and resolves at the head of its reply. */
export async function forward(
  request: http.IncomingMessage,
  response: http.ServerResponse,
  origin: string,
  ca?: Buffer,
): Promise<http.IncomingMessage> {
  const { method, url: path } = request;
  const { connection: _, ...headers } = request.headers;
  const upstream = (ca ? https : http).request(origin, {
    method,
    path,
    headers,
    ca,
    // A kept connection may be closed just as it is used, which would be a fault of our own making.
    agent: false,
  });
  // Once the reply has begun, it reports the failure itself.
  upstream.on('error', () => {});
  response.on('close', () => upstream.destroy());
  request.pipe(upstream);
  const [reply] = await once(upstream, 'response');
  return reply;
}

/** Passes a reply back chunk by chunk, as a watch needs. */
export function passBack(
  reply: http.IncomingMessage,
  response: http.ServerResponse,
): Promise<void> {
  const { connection: _, ...headers } = reply.headers;
  response.writeHead(reply.statusCode ?? 502, headers).flushHeaders();
  return pipeline(reply, response);
}
