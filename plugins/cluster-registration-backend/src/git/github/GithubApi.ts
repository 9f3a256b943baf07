import {
  type GithubIntegrationConfig,
  SingleInstanceGithubCredentialsProvider,
} from '@backstage/integration';
import { Octokit } from '@octokit/core';
import { restEndpointMethods } from '@octokit/plugin-rest-endpoint-methods';
import { HostConnection, type HostOptions } from '../http/HostConnection';
import { repositoryPath } from '../repositoryPath';

const Client = Octokit.plugin(restEndpointMethods);

type GraphqlReply = { errors?: { message: string }[] };

export type GithubApi = {
  octokit: InstanceType<typeof Client>;
  /** The parameters that name the repository. */
  at: { owner: string; repo: string };
  /** Whether the credentials are a GitHub App's. */
  isApp(): Promise<boolean>;
  downloadTarball(ref: string): AsyncIterable<Uint8Array>;
};

/** Octokit builds and types the calls, and our connection sends them. */
export function connectGithub(
  options: HostOptions,
  config: GithubIntegrationConfig,
): GithubApi {
  const { repository } = options;
  // Octokit would otherwise send an Enterprise token to the public GitHub.
  if (!config.apiBaseUrl) {
    throw new Error(
      `The entry for ${config.host} under integrations.github has no apiBaseUrl. For GitHub Enterprise Server it is https://${config.host}/api/v3.`,
    );
  }
  const [owner, repo] = repositoryPath(
    repository,
    new URL(repository).origin,
    'owner/name',
  );
  const credentials = SingleInstanceGithubCredentialsProvider.create(config);
  const connection = new HostConnection({
    ...options,
    integration: 'github',
    // A 304 does not count against the rate limit.
    polled:
      /\/git\/ref\/|\/pulls(\?|\/\d+$)|\/(status|check-runs|runs|jobs)\?|\/rules\//,
    authorization: async () =>
      (await credentials.getCredentials({ url: repository })).headers
        ?.Authorization,
  });

  const octokit = new Client({
    baseUrl: config.apiBaseUrl,
    userAgent: 'backstage-cluster-registration',
  });
  octokit.hook.wrap('request', async (_request, endpoint) => {
    const { method, url, headers, body } =
      octokit.request.endpoint.parse(endpoint);
    const isGraphql = endpoint.url.endsWith('/graphql');
    const call = {
      method,
      url,
      headers: {
        ...(headers as Record<string, string>),
        'content-type': 'application/json',
        'x-github-api-version': '2022-11-28',
      },
      body: JSON.stringify(body),
      onlyReads: isGraphql ? body.query.startsWith('query') : undefined,
    };
    const reply = await connection.json<GraphqlReply>(call);
    // GraphQL refuses with a 200.
    if (isGraphql && reply.data.errors?.length) {
      throw connection.transport.refused(
        call,
        reply.status,
        reply.data.errors.map(({ message }) => message).join(' '),
        "Check that the repository allows auto-merge, and the credentials' permissions.",
      );
    }
    return { ...reply, url };
  });

  const at = { owner, repo };
  return {
    octokit,
    at,
    isApp: async () =>
      (await credentials.getCredentials({ url: repository })).type === 'app',
    downloadTarball: ref =>
      connection.download({
        method: 'GET',
        url: octokit.rest.repos.downloadTarballArchive.endpoint({ ...at, ref })
          .url,
      }),
  };
}
