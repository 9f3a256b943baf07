import { ServiceUnavailableError } from '@backstage/errors';
import {
  type GiteaIntegrationConfig,
  getGiteaRequestOptions,
} from '@backstage/integration';

const TIMEOUT_MS = 30_000;

const ADVICE: Record<number, string> = {
  401: ' Check the token under integrations.gitea.',
  403: ' Check that the token under integrations.gitea may write to the repository.',
  404: ' Check that the repository exists and that the token can see it.',
};

/** Gitea answered, but with an error. To our own caller that is an outage, not its fault. */
export class GiteaError extends ServiceUnavailableError {
  constructor(
    readonly giteaStatus: number,
    message: string,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof GiteaError && statuses.includes(error.giteaStatus);
}

/** For `catch`: turns these answers into "nothing". */
export function nothingOn(
  ...statuses: number[]
): (error: unknown) => undefined {
  return error => {
    if (hasStatus(error, ...statuses)) {
      return undefined;
    }
    throw error;
  };
}

/** The REST calls under one repository. */
export class GiteaApi {
  private readonly url: string;

  constructor(
    private readonly repository: string,
    private readonly config: GiteaIntegrationConfig,
  ) {
    const slug = new URL(repository).pathname.split('/').slice(-2).join('/');
    this.url = `${config.baseUrl}/api/v1/repos/${slug}`;
  }

  async call<T>(method: string, path: string, body?: object): Promise<T> {
    return (await this.send<T>(method, path, body)).value;
  }

  /** Reads every page of a list. An administrator can lower the page size, so the total decides. */
  async list<T>(path: string, query: Record<string, string>): Promise<T[]> {
    const items: T[] = [];
    for (let page = 1; ; page++) {
      const search = new URLSearchParams({
        ...query,
        limit: '50',
        page: String(page),
      });
      const { value, headers } = await this.send<T[] | null>(
        'GET',
        `${path}?${search}`,
      );
      items.push(...(value ?? []));
      if (
        !value?.length ||
        items.length >= Number(headers.get('x-total-count') ?? Infinity)
      ) {
        return items;
      }
    }
  }

  private async send<T>(
    method: string,
    path: string,
    body?: object,
  ): Promise<{ value: T; headers: Headers }> {
    let response: Response;
    let text: string;
    try {
      response = await fetch(this.url + path, {
        method,
        headers: {
          ...getGiteaRequestOptions(this.config).headers,
          'content-type': 'application/json',
        },
        body: JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      text = await response.text();
    } catch (error) {
      throw new ServiceUnavailableError(
        `The Git host of ${this.repository} cannot be reached`,
        (error as Error).cause ?? error,
      );
    }
    if (!response.ok) {
      // For a bad token Gitea repeats the token in its answer.
      const { password } = this.config;
      const detail = password ? text.replaceAll(password, '***') : text;
      throw new GiteaError(
        response.status,
        `The Git host of ${this.repository} answered ${method} ${path.split('?')[0]} with ${response.status}: ${detail.trim().slice(0, 300)}${ADVICE[response.status] ?? ''}`,
      );
    }
    return {
      value: text ? JSON.parse(text) : undefined,
      headers: response.headers,
    };
  }
}
