import { generateKeyPairSync } from 'node:crypto';
import { inspect } from 'node:util';
import { hostFor } from './__testUtils__';
import { startFakeGithub } from './__testUtils__/github/startFakeGithub';
import { startFakeGitlab } from './__testUtils__/gitlab/startFakeGitlab';

jest.setTimeout(30_000);

describe('createHost', () => {
  const integrations = {
    github: [{ host: 'ghe.example.org' }],
    gitlab: [
      { host: 'lab.example.org', apiBaseUrl: 'https://lab.example.org/api/v4' },
    ],
    gitea: [
      { host: 'tea.example.org', baseUrl: 'https://tea.example.org/git' },
    ],
  };

  it.each([
    ['https://other.example.org/a/b', 'No integration matches'],
    ['https://ghe.example.org/a/b', 'has no apiBaseUrl'],
    ['https://tea.example.org/a/b', 'https://tea.example.org/git/owner/name'],
    ['https://tea.example.org/git/a/b/src/branch/main', 'is not of the form'],
    ['https://lab.example.org/a', 'is not of the form'],
    ['https://lab.example.org/a/b/-/tree/main', 'is not of the form'],
    ['git@lab.example.org:a/b', 'https:// address'],
    [
      'https://oauth2:s3cret@lab.example.org/a/b',
      /^(?!.*s3cret).*without credentials/,
    ],
    [
      'https://lab.example.org/a/b?private_token=s3cret',
      /^(?!.*s3cret).*without credentials/,
    ],
  ])('refuses %s', (url, message) => {
    expect(() => hostFor(url, integrations)).toThrow(message);
  });

  it("finds GitLab's relative URL root without a baseUrl", async () => {
    const server = await startFakeGitlab();
    try {
      const { url } = await server.createRepository();
      const [config] = server.integrations.gitlab as object[];
      const host = hostFor(url, {
        gitlab: [{ ...config, baseUrl: undefined }],
      });
      expect(await host.repository.headOf('main')).toHaveLength(40);
    } finally {
      await server.stop();
    }
  });

  it('acts as a GitHub App, and says so when it gets no token', async () => {
    const server = await startFakeGithub();
    try {
      const { url } = await server.createRepository();
      const privateKey = generateKeyPairSync('rsa', { modulusLength: 2048 })
        .privateKey.export({ type: 'pkcs1', format: 'pem' })
        .toString();
      const [config] = server.integrations.github as object[];
      const apps = [
        { appId: 1, clientId: 'id', clientSecret: 'unused', privateKey },
      ];
      const host = hostFor(url, {
        github: [{ ...config, token: undefined, apps }],
      });

      server.failNext(/access_tokens/, { status: 401 });
      const error = await host.repository
        .headOf('main')
        .catch(thrown => thrown);
      expect(error.message).toContain(`No token for ${url}`);
      expect(inspect(error, { depth: null })).not.toMatch(/bearer|eyJ/i);

      server.calls.length = 0;
      expect(await host.repository.headOf('main')).toHaveLength(40);
      await host.repository.headOf('main');
      expect(
        server.calls.filter(call => call.includes('access_tokens')),
      ).toHaveLength(1);
    } finally {
      await server.stop();
    }
  });
});
