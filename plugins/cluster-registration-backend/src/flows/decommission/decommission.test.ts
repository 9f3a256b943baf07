import { mockServices } from '@backstage/backend-test-utils';
import { borrowSandbox, waitFor } from '@cluster-registration/sandbox';
import { as, startBackend } from '../../__testUtils__/startBackend';
import { hostFor, testHosts } from '../../git/__testUtils__';

jest.setTimeout(240_000);

const manifest = name => `apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: ${name}
  namespace: team-payments
  annotations: { backstage.io/owner: payments }
spec: {}
`;
const pathOf = name => `clusters/team-payments/${name}.yaml`;
const refOf = name => `fleet/cluster-registration/team-payments/${name}`;
const INDEX = 'clusters/kustomization.yaml';
const listing = (...names) =>
  `# Fleet\nresources:\n${names.map(name => `  - ./team-payments/${name}.yaml\n`).join('')}`;

let sandbox;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false });
});
afterAll(() => sandbox?.stop());

// These repositories are synced to no cluster, so removing the file is the only step.
describe.each(testHosts)('on $name', ({ name: hostName, start }) => {
  let host;
  let repo;
  let backend;
  const options = () => ({
    integrations: host.integrations,
    target: { repository: repo.url },
  });
  const step = (name, more = {}, headers = as.ci, via = backend) =>
    via.post(
      '/decommissions',
      { resource: refOf(name), confirm: name, ...more },
      headers,
    );
  const open = async () =>
    (await repo.pullRequests()).filter(({ state }) => state === 'open');

  beforeAll(async () => {
    host = await start();
    repo = await host.createRepository({
      [INDEX]: listing('edge-1', 'edge-10', 'pair'),
      [pathOf('edge-1')]: manifest('edge-1'),
      [pathOf('edge-10')]: manifest('edge-10'),
      [pathOf('pair')]: `${manifest('left')}---\n${manifest('right')}`,
    });
    backend = await (await startBackend(sandbox, options())).ready();
  });
  afterAll(async () => {
    await backend?.stop();
    await host?.stop();
  });

  it('G4, G11, G1: deletes the file and its entry in one pull request, whatever is rerun', async () => {
    host.failNext('openPullRequest', { status: 500 });
    expect((await step('edge-1')).code).toBe(503);
    const created = await step('edge-1');
    expect(created).toMatchObject({ code: 201, result: 'created' });
    expect(await step('edge-1', {}, as.user('payments'))).toMatchObject({
      result: 'unchanged',
      pullRequests: created.pullRequests,
      steps: [{ state: 'proposed' }],
    });
    const [pull, ...twins] = await open();
    expect(twins).toEqual([]);
    expect(await repo.log(pull.branch)).toHaveLength(
      (await repo.log('main')).length + 1,
    );

    await repo.merge(pull.number);
    expect(await repo.readFile(pathOf('edge-1'))).toBeUndefined();
    expect(await repo.readFile(pathOf('edge-10'))).toBe(manifest('edge-10'));
    expect(await repo.readFile(INDEX)).toBe(listing('edge-10', 'pair'));
    expect(await step('edge-1')).toMatchObject({
      result: 'unchanged',
      pullRequests: [],
      steps: [{ state: 'done' }],
    });
  });

  if (hostName !== 'Gitea') return;

  it('refuses without the name, the right, or a known mode, and in a dry run opens nothing', async () => {
    const denying = await startBackend(sandbox, {
      ...options(),
      permissions: mockServices.permissions.mock({
        authorizeConditional: async asked =>
          asked.map(({ permission }) => ({
            result: permission.name.endsWith('.decommission')
              ? 'DENY'
              : 'ALLOW',
          })),
      }).factory,
    });
    const byPolicy = await step('edge-10', {}, as.user('payments'), denying);
    await denying.stop();

    expect(byPolicy).toMatchObject({
      code: 403,
      message: expect.stringContaining('may not decommission'),
    });
    expect(await step('edge-10', {}, as.user('platform'))).toMatchObject({
      code: 404,
    });
    expect(await step('edge-10', { confirm: 'edge-1' })).toMatchObject({
      code: 400,
      message: expect.stringContaining('Type the name, edge-10'),
    });
    expect(await step('edge-10', { mode: 'purge' })).toMatchObject({
      code: 400,
      message: expect.stringContaining('Choose keep'),
    });
    expect(await step('../edge-10')).toMatchObject({ code: 400 });
    expect(await step('edge-10', { dryRun: true })).toMatchObject({
      code: 200,
      result: 'created',
    });
    expect(await open()).toEqual([]);
  });

  it('takes no step whose effects differ from those that were previewed', async () => {
    const preview = async () => {
      const { modes } = await backend.get(`/decommissions/${refOf('edge-10')}`);
      const { previewDigest } = modes.find(({ id }) => id === 'keep');
      return { mode: 'keep', previewDigest };
    };
    const stale = await preview();
    await repo.commit({
      files: {
        [pathOf('edge-10')]: manifest('edge-10').replace(
          'spec: {}',
          'spec: { kubeconfigSecretRef: { name: other, namespace: team-payments } }',
        ),
      },
    });

    expect(await step('edge-10', stale)).toMatchObject({
      code: 409,
      message: expect.stringContaining('changed since the preview'),
    });
    // That is said before any file is read, whose trouble would hide it.
    host.failNext('readFile', { status: 500 }, Infinity);
    const { code } = await step('edge-10', stale);
    host.clearFaults();
    expect(code).toBe(409);
    expect(await open()).toEqual([]);
    expect(
      await step('edge-10', { ...(await preview()), dryRun: true }),
    ).toMatchObject({ result: 'created' });
  });

  it('turns a stranger away without asking the Git host', async () => {
    host.failNext('listPullRequests', { status: 500 }, Infinity);
    const codes = [
      (await step('edge-10', {}, as.user('platform'))).code,
      (await step('edge-10')).code,
    ];
    host.clearFaults();
    expect(codes).toEqual([404, 503]);
  });

  it('G8: fails when a file cannot be read', async () => {
    const path = pathOf('edge-10');
    // What has been read once is not read again.
    const files = { [path]: `${await repo.readFile(path)}# Edited.\n` };
    host.failNext('readFile', { status: 500 }, Infinity);
    await repo.commit({ files });
    expect((await step('edge-10')).code).toBe(503);
    host.clearFaults();
    expect(await open()).toEqual([]);
  });

  it('takes one document out of a shared file, and replaces its pull request after a conflict', async () => {
    await step('left');
    const [first] = await open();
    expect(await repo.readFile(pathOf('pair'), first.branch)).toBe(
      `---\n${manifest('right')}`,
    );
    expect(await repo.readFile(INDEX, first.branch)).toContain('pair.yaml');

    const edited = manifest('left').replace(
      'spec: {}',
      'spec: { autoProject: false }',
    );
    await repo.commit({
      files: { [pathOf('pair')]: `${edited}---\n${manifest('right')}` },
    });
    await repo.reportCheck(
      await hostFor(repo.url, host.integrations).repository.headOf(
        first.branch,
      ),
      {
        name: 'lint',
        state: 'failure',
      },
    );
    const { next } = await waitFor('the obstacles', async () => {
      const answer = await step('left', { dryRun: true });
      return answer.next.includes('conflicts') && answer;
    });
    expect(next).toMatch(/cannot be merged.*has failing checks/);
    const { modes } = await backend.get(`/decommissions/${refOf('left')}`);
    expect(modes.flatMap(({ steps }) => steps)).toContainEqual(
      expect.objectContaining({
        state: 'proposed',
        note: expect.stringContaining('cannot be merged'),
      }),
    );
    const replaced = await waitFor('the conflict', async () => {
      const answer = await step('left');
      return answer.result === 'created' && answer;
    });
    expect(replaced.next).toContain('Nothing happens until');
    expect(replaced.findings).toMatchObject([
      { message: expect.stringContaining('closed and replaced') },
    ]);
    expect(await open()).toMatchObject([{ branch: `${first.branch}.2` }]);
  });
});
