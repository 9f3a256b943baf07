import { startGitea, type Gitea } from './startGitea';

jest.setTimeout(120_000);

describe('startGitea', () => {
  let gitea: Gitea;
  let repo: string;

  beforeAll(async () => {
    gitea = await startGitea();
    repo = await gitea.client.createRepo('fleet');
  });
  afterAll(() => gitea?.stop());

  async function propose(head: string, files: Record<string, string | null>) {
    await gitea.client.commitFiles(repo, { newBranch: head, files });
    return gitea.client.openPullRequest(repo, { head, title: head });
  }

  it('lands a merged pull request on main, and not a closed one', async () => {
    const { client } = gitea;
    const merged = await propose('a/b', { 'a.yaml': 'a', 'README.md': null });
    const closed = await propose('c', { 'c.yaml': 'c' });

    await client.mergePullRequest(repo, merged.number);
    await client.closePullRequest(repo, closed.number);

    expect([...(await client.listFiles(repo)).keys()]).toEqual(['a.yaml']);
    expect(await client.readFile(repo, 'c.yaml', 'c')).toBe('c');
    expect(await client.readFile(repo, 'a.yaml', 'a/b')).toBe('a');
    expect(await client.listPullRequests(repo)).toEqual([]);
  });

  it('keeps its data over a restart', async () => {
    await gitea.server.stop();
    await expect(gitea.client.listBranches(repo)).rejects.toThrow();
    await gitea.server.start();
    expect(await gitea.client.listBranches(repo)).toContain('main');
  });
});
