import {
  AccessReview,
  type GroupResource,
  type ResourceType,
  type Right,
  apiVersionOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { ClusterAccess } from '../config/readTargets';
import { reasonOf } from '../reasonOf';
import { type Send, connect } from './connect';
import { READ_TIMEOUT_MS } from './Sources';

type Reply<T> = {
  status: number;
  /** Only of a success. */
  body?: T;
  message: string;
};

export const EVENTS: GroupResource = { group: '', plural: 'events' };

export function rightsOn(
  {
    group,
    plural,
    sharedNamespace,
  }: GroupResource & { sharedNamespace?: string },
  verbs: string[],
  namespace = sharedNamespace,
  name?: string,
): Right[] {
  return verbs.map(verb => ({
    verb,
    group,
    resource: plural,
    namespace,
    name,
  }));
}

/** One of the backend's accounts in a cluster. */
export class Account {
  readonly review: AccessReview = new AccessReview((path, { signal, body }) =>
    this.send(path, signal, body),
  );

  private readonly connection: Send;
  private readonly name: string;

  /** @param token - to use in place of the credentials of `access` */
  constructor(access: ClusterAccess, token?: string) {
    this.connection = connect(access, token);
    this.name = `The cluster ${access.cluster}`;
  }

  /** A GET, or with a body a POST. Throws if the server does not answer, or does not know us. */
  async ask<T>(path: string, body?: object): Promise<Reply<T>> {
    const response = await this.send(
      path,
      AbortSignal.timeout(READ_TIMEOUT_MS),
      JSON.stringify(body),
    );
    const { ok, status } = response;
    const json = await response.json().catch(() => undefined);
    if (ok && !json) {
      throw new Error(`${this.name} did not answer with JSON`);
    }
    const message = json?.message ?? `The answer was HTTP ${status}.`;
    return { status, body: ok ? json : undefined, message };
  }

  /** Nothing if there is no such thing. Any other refusal throws. */
  async read<T>(path: string): Promise<T | undefined> {
    const { status, body, message } = await this.ask<T>(path);
    if (!body && status !== 404) {
      throw new Error(message);
    }
    return body;
  }

  async isServed(type: ResourceType): Promise<boolean> {
    const discovery = await this.read<{ resources: { name: string }[] }>(
      `/${type.group ? 'apis' : 'api'}/${apiVersionOf(type)}`,
    );
    return Boolean(
      discovery?.resources.some(({ name }) => name === type.plural),
    );
  }

  private async send(
    path: string,
    signal: AbortSignal,
    body?: string,
  ): Promise<Response> {
    const response = await this.connection(
      path,
      signal,
      body
        ? { method: 'POST', contentType: 'application/json', body }
        : undefined,
    ).catch(error => {
      throw new Error(`${this.name} cannot be reached: ${reasonOf(error)}`);
    });
    if (response.status === 401) {
      await response.body?.cancel();
      throw new Error(`${this.name} does not accept the credentials`);
    }
    return response;
  }
}
