import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { request } from 'node:https';
import { text } from 'node:stream/consumers';
import { KubernetesError } from './KubernetesError';
import type { Connection } from './types';

export type SendOptions = {
  method?: string;
  body?: object;
  contentType?: string;
  signal?: AbortSignal;
};

/** Sends one request, and returns the unread response unless it is a refusal. */
export async function send(
  connection: Connection,
  path: string,
  { method, body, contentType = 'application/json', signal }: SendOptions = {},
): Promise<IncomingMessage> {
  const payload = body ? JSON.stringify(body) : '';
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const options = {
      method,
      signal,
      ca: readFileSync(connection.caFile, 'utf8'),
      headers: {
        authorization: `Bearer ${connection.token}`,
        'content-type': contentType,
        'content-length': Buffer.byteLength(payload),
        ...(connection.actAs && {
          'impersonate-user': connection.actAs.user,
          'impersonate-group': connection.actAs.groups,
        }),
      },
    };
    request(`${connection.url}${path}`, options, resolve)
      .on('error', reject)
      .end(payload);
  });
  const status = response.statusCode ?? 0;
  if (status >= 300) {
    throw KubernetesError.fromResponse(status, await text(response));
  }
  return response;
}
