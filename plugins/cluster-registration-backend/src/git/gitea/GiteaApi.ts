import {
  type GiteaIntegrationConfig,
  getGiteaRequestOptions,
} from '@backstage/integration';
import {
  HostConnection,
  type HostOptions,
  type Reply,
} from '../http/HostConnection';
import { nothingOn } from '../http/HostError';
import type { Call } from '../http/Transport';
import { repositoryPath } from '../repositoryPath';

type Query = Record<string, string | number | boolean>;

export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).map(([key, value]) => [
    key,
    String(value),
  ]);
  return `${path}?${new URLSearchParams(pairs)}`;
}

/** The REST calls under one repository. */
export class GiteaApi {
  readonly owner: string;
  private readonly url: string;
  private readonly connection: HostConnection;

  constructor(options: HostOptions, config: GiteaIntegrationConfig) {
    const root = config.baseUrl ?? `https://${config.host}`;
    const slug = repositoryPath(options.repository, root, 'owner/name');
    this.owner = slug[0];
    this.url = `${root}/api/v1/repos/${slug.join('/')}`;
    this.connection = new HostConnection({
      ...options,
      integration: 'gitea',
      password: config.password,
      authorization: async () =>
        getGiteaRequestOptions(config).headers?.Authorization,
    });
  }

  async call<T>(method: string, path: string, body?: object): Promise<T> {
    return (await this.send<T>(method, path, body)).data;
  }

  get<T>(path: string, query?: Query): Promise<T> {
    return this.call<T>('GET', query ? withQuery(path, query) : path);
  }

  /** Answers nothing on a 404. */
  find<T>(path: string, query?: Query): Promise<T | undefined> {
    return this.get<T>(path, query).catch(nothingOn(404));
  }

  send<T>(
    method: string,
    path: string,
    body?: object,
    options: Pick<Call, 'onlyReads' | 'slow'> = {},
  ): Promise<Reply<T>> {
    return this.connection.json<T>({
      method,
      url: this.url + path,
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
      ...options,
    });
  }

  download(path: string): AsyncIterable<Uint8Array> {
    return this.connection.download({ method: 'GET', url: this.url + path });
  }
}
