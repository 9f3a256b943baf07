import { mockServices } from '@backstage/backend-test-utils';
import { borrowSandbox, waitFor } from '@cluster-registration/sandbox';
import { parse } from 'yaml';
import { ACCESS, as, startBackend } from '../../__testUtils__/startBackend';
import { testHosts } from '../../git/__testUtils__';

jest.setTimeout(240_000);

const access = [...ACCESS, { group: 'billing', namespaces: ['team-payments'] }];
const refOf = (name, namespace = 'team-payments', target = 'fleet') =>
  `${target}/cluster-registration/${namespace}/${name}`;
const pathOf = name => `clusters/team-payments/${name}.yaml`;
const kyverno = (on = true) => ({
  spec: { platform: { security: { kyverno: on } } },
});
const label = (key, value) => ({ spec: { labels: { [key]: value } } });
const outcomes = ({ items }) =>
  Object.fromEntries(items.map(({ ref, outcome }) => [ref.name, outcome]));

const fileOf = (name, { owner = 'payments', more = '' } = {}) => `# By hand.
apiVersion: cluster.stuttgart-things.com/v1alpha1
kind: ClusterRegistration
metadata:
  name: ${name}
  namespace: team-payments
  annotations: { backstage.io/owner: '${owner}' }
spec:
  labels:
    env: "dev"
  platform:
    security:
      kyverno: false # not yet
${more}`;
const flipped = text => text.replace('kyverno: false', 'kyverno: true');

let sandbox;
beforeAll(async () => {
  sandbox = await borrowSandbox({ seed: false, kubeconfigDelayMs: 0 });
});
afterAll(() => sandbox?.stop());

describe('against Gitea and the API server', () => {
  let backend;
  let git;
  let repo;
  const FOREIGN = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: theirs}\n';
  const NO_NAMESPACE = fileOf('odd', { more: '  future: 1\n' })
    .replace('  namespace: team-payments\n', '')
    .replaceAll('\n', '\r\n');

  const plan = (request, headers?) =>
    backend.call('/changes/plans', request, headers);
  const submit = (request, headers?) =>
    backend.call('/changes', request, headers);
  const one = (name, patch, more = {}) => ({
    resources: [refOf(name)],
    patch,
    ...more,
  });
  const pullOf = async ({ pullRequests: [{ url }] }) =>
    (await git.listPullRequests(repo, 'all')).find(p => p.html_url === url);
  const isReady = name =>
    waitFor(
      name,
      async () =>
        (await plan(one(name, {}))).items[0].rollout?.state === 'ready',
      { timeoutMs: 120_000, intervalMs: 500 },
    );

  beforeAll(async () => {
    git = sandbox.gitea.client;
    repo = sandbox.state.gitea.repo;
    await git.commitFiles(repo, {
      files: {
        ...Object.fromEntries(
          ['edge', 'moving', 'wave-1', 'wave-2'].map(name => [
            pathOf(name),
            fileOf(name),
          ]),
        ),
        [pathOf('lb')]: fileOf('lb', {
          more: '    network:\n      ciliumLb: true\n  network:\n    lbRange: { count: 2 }\n',
        }),
        'clusters/team-payments/by hand/odd.yml': NO_NAMESPACE,
        'clusters/several.yaml': [
          fileOf('bulk-1'),
          flipped(fileOf('bulk-2')),
          fileOf('bulk-3', { owner: 'billing' }),
          fileOf('bulk-4'),
        ].join('---\n'),
      },
    });
    backend = await startBackend(sandbox, { target: { access } });
    await backend.ready();
  });
  afterEach(async () => {
    for (const { number } of await git.listPullRequests(repo)) {
      await git.closePullRequest(repo, number);
    }
  });
  afterAll(() => backend?.stop());

  it('says that a pull request conflicts, and does not wait for the next poll to', async () => {
    const [path, request] = [pathOf('torn'), one('torn', label('env', 'prod'))];
    await git.commitFiles(repo, { files: { [path]: fileOf('torn') } });
    const { pullRequests } = await submit(request);
    const noted = fileOf('torn').replace('env: "dev"', 'env: "dev" # for now');
    await git.commitFiles(repo, { files: { [path]: noted } });

    const again = await waitFor('the conflict', async () => {
      const answer = await submit(request);
      return answer.items[0].findings.length > 0 && answer;
    });
    expect(again).toMatchObject({
      result: 'unchanged',
      pullRequests,
      items: [{ findings: [{ code: 'conflicting' }] }],
    });
  });

  it('G1, G2: opens one pull request of one line, and never touches it again', async () => {
    const created = await submit(one('edge', kyverno()));
    const { head, title, body } = await pullOf(created);
    expect([created.code, title]).toEqual([201, 'Change cluster edge']);
    expect(body).toContain('✅ The API server accepts it in a dry run');
    expect(await git.readFile(repo, pathOf('edge'), head.sha)).toBe(
      flipped(fileOf('edge')),
    );

    const reviewed = await git.commitFiles(repo, {
      branch: head.ref,
      files: { [pathOf('edge')]: `${flipped(fileOf('edge'))}# Reviewed.\n` },
    });
    expect(await submit(one('edge', kyverno()))).toMatchObject({
      result: 'unchanged',
      pullRequests: created.pullRequests,
    });
    const other = await submit(one('edge', label('env', 'test')));
    expect(other.items[0].findings).toMatchObject([{ code: 'also-proposed' }]);
    expect(await submit(one('edge', label('env', 'prod')))).toMatchObject({
      code: 409,
      message: expect.stringContaining(other.pullRequests[0].url),
    });
    expect((await pullOf(created)).head.sha).toBe(reviewed);
  });

  it('closes the duplicate that a dead run left, but not one with a person’s work', async () => {
    const request = one('edge', label('twin', 'left'));
    const { number, head } = await pullOf(await submit(request));
    const [twin, edited] = [`${head.ref}.2`, `${head.ref}.3`];
    await git.request('POST', `/repos/${repo}/branches`, {
      old_branch_name: head.ref,
      new_branch_name: twin,
    });
    await git.commitFiles(repo, {
      branch: head.ref,
      newBranch: edited,
      files: { 'NOTES.md': 'mine' },
    });
    await git.openPullRequest(repo, { head: twin, title: 'Twin' });
    await git.openPullRequest(repo, { head: edited, title: 'Edited' });

    expect((await pullOf(await submit(request))).number).toBe(number);
    const open = await git.listPullRequests(repo);
    expect(open.map(pull => pull.head.ref).sort()).toEqual([head.ref, edited]);

    await backend.request({ name: 'edge', namespace: 'team-payments' });
    expect(await git.listPullRequests(repo)).toHaveLength(2);
  });

  it('G5, G6, A4: leaves no branch for nothing, or for a refusal', async () => {
    const branches = await git.listBranches(repo);
    expect(await submit(one('edge', kyverno(false)))).toMatchObject({
      code: 200,
      result: 'unchanged',
      pullRequests: [],
    });
    const refusals = [
      [one('edge', kyverno('false')), 'spec.platform.security.kyverno: '],
      [one('edge', { metadata: { name: '../x' } }), 'metadata.name: '],
      [{ resources: [refOf('../other')] }, 'is not of the form'],
      [{ resources: [refOf('%2e%2e%2fother')] }, 'is not of the form'],
      [{ patch: kyverno() }, 'either resources or a filter'],
      [{ resources: [], patch: kyverno() }, 'either resources or a filter'],
      [{ filter: { labl: 'a=b' } }, 'Did you mean "label"?'],
      [{ filter: {}, except: ['egde'] }, 'not among the selected'],
      [
        { filter: { label: 'env=dev' }, patch: label('env', 'x'), waveSize: 1 },
        'could drop out',
      ],
      [one('absent', kyverno()), 'that you may see'],
      [
        one('edge', { spec: { network: { providerConfig: 'nope' } } }),
        'network.providerConfig',
      ],
    ];
    for (const [request, words] of refusals) {
      expect(await submit(request)).toMatchObject({
        code: 400,
        message: expect.stringContaining(words),
      });
    }
    expect(await git.listBranches(repo)).toEqual(branches);
  });

  it('keeps an edit that was merged meanwhile, and never reverts one', async () => {
    const edited = fileOf('moving').replace('"dev"', 'staging');
    await git.commitFiles(repo, { files: { [pathOf('moving')]: edited } });
    const seen = values => ({ seen: { [refOf('moving')]: values } });

    expect(
      await submit(
        one('moving', label('env', 'prod'), seen({ 'spec.labels.env': 'dev' })),
      ),
    ).toMatchObject({
      code: 409,
      message: expect.stringContaining('is now "staging"'),
    });
    const { head } = await pullOf(
      await submit(
        one(
          'moving',
          kyverno(),
          seen({ 'spec.platform.security.kyverno': false }),
        ),
      ),
    );
    expect(await git.readFile(repo, pathOf('moving'), head.sha)).toBe(
      flipped(edited),
    );
  });

  it('F7, G9, G10: keeps text as text, in a file that a person wrote', async () => {
    const text = '${{ secrets.token }} @everyone Closes #1 ```\n/merge';
    const { head, body } = await pullOf(
      await submit(one('odd', { spec: { annotations: { note: text } } })),
    );
    const written = await git.readFile(
      repo,
      'clusters/team-payments/by hand/odd.yml',
      head.sha,
    );
    expect(parse(written).spec).toMatchObject({
      annotations: { note: text },
      future: 1,
    });
    expect(written.replace(/ {2}annotations:\r\n.*\r\n/, '')).toBe(
      NO_NAMESPACE.replace(
        "' }",
        "', kustomize.toolkit.fluxcd.io/substitute: disabled }",
      ),
    );
    expect(body).toMatch(/```` .*@everyone Closes #1.* ````/);
    expect(body).not.toMatch(/^\s*\//m);
  });

  it('goes by the running cluster, and wants deletions confirmed', async () => {
    await isReady('lb');
    const pool = { spec: { network: { key: '10.31.104' } } };
    expect((await submit(one('lb', pool))).message).toContain(
      'cannot change once the cluster is registered',
    );
    // A dry run by server-side apply would keep the count, and refuse this.
    const range = {
      count: null,
      start: '10.31.103.240',
      stop: '10.31.103.241',
    };
    expect(
      await plan(one('lb', { spec: { network: { lbRange: range } } })),
    ).toMatchObject({ findings: [], items: [{ outcome: 'changed' }] });

    const off = { spec: { platform: { network: { ciliumLb: false } } } };
    expect((await submit(one('lb', off))).error.findings).toMatchObject([
      { code: 'unconfirmed' },
    ]);
    const { body } = await pullOf(
      await submit(one('lb', off, { confirm: true })),
    );
    expect(body).toContain('Confirmed by the requester');
  });

  it('changes several in one file, and skips none silently', async () => {
    const request = { filter: { search: 'bulk-' }, patch: kyverno() };
    const preview = await plan(request);
    expect(outcomes(preview)).toEqual({
      'bulk-1': 'changed',
      'bulk-2': 'already-so',
      'bulk-3': 'refused',
      'bulk-4': 'changed',
    });
    expect(preview.diffs[0].diff.match(/^[-+] .*/gm)).toHaveLength(4);
    expect(preview.diffs[0].diff).not.toContain('---\n');
    expect(await submit(request)).toMatchObject({
      code: 403,
      message: expect.stringContaining('bulk-3: You may not change'),
    });

    const created = await submit({ ...request, skipRefused: true });
    const { title, body, head } = await pullOf(created);
    expect(title).toBe('Change 2 clusters');
    expect(body).toMatch(/Refused: .*`bulk-3`/);
    expect(created.pullRequests[0].entityRefs).toHaveLength(2);
    const written = await git.readFile(repo, 'clusters/several.yaml', head.sha);
    expect(written.match(/kyverno: \w+/g).join()).toBe(
      'kyverno: true,kyverno: true,kyverno: false,kyverno: true',
    );
    // Another selection finds it too.
    expect(outcomes(await plan(one('bulk-4', kyverno())))).toEqual({
      'bulk-4': 'proposed',
    });
  });

  describe('after a preview', () => {
    const write = files =>
      git.commitFiles(repo, {
        files: Object.fromEntries(
          Object.entries(files).map(([name, text]) => [pathOf(name), text]),
        ),
      });
    const LB = '    network:\n      ciliumLb: true\n';
    const theirs = name => fileOf(name, { owner: 'billing' });
    const toProd = { patch: label('env', 'prod'), skipRefused: true };
    const lbOff = {
      patch: {
        spec: {
          platform: { network: { ciliumLb: false } },
          labels: { env: 'prod' },
        },
      },
      confirm: true,
    };

    it.each([
      ['one more that matches', 'more', toProd, fileOf, 'c', fileOf],
      ['a refused one that is allowed', 'freed', toProd, theirs, 'b', fileOf],
      [
        'another value than was shown',
        'edited',
        toProd,
        fileOf,
        'b',
        name => fileOf(name).replace('"dev"', 'test'),
      ],
      [
        'a deletion that was not confirmed',
        'deletes',
        lbOff,
        fileOf,
        'b',
        name => fileOf(name, { more: LB }),
      ],
      ['another wave', 'next', { ...toProd, waveSize: 1 }, fileOf, '0', fileOf],
    ])(
      'refuses %s, until it is shown',
      async (_, set, asked, b, key, later) => {
        await write({
          [`${set}-a`]: fileOf(`${set}-a`),
          [`${set}-b`]: b(`${set}-b`),
        });
        const request = { filter: { search: `${set}-` }, ...asked };
        const { previewDigest } = await plan(request);
        await write({ [`${set}-${key}`]: later(`${set}-${key}`) });

        expect(await submit({ ...request, previewDigest })).toMatchObject({
          code: 409,
          message: expect.stringContaining('has changed since the preview'),
        });
        expect(await git.listPullRequests(repo)).toEqual([]);
        const again = { previewDigest: (await plan(request)).previewDigest };
        expect((await submit({ ...request, ...again })).code).toBe(201);
      },
    );

    it('does not skip one that the form has not seen', async () => {
      await write({ 'late-a': fileOf('late-a') });
      const request = { filter: { search: 'late-' }, ...toProd };
      const { previewDigest } = await plan(request);
      await write({ 'late-b': fileOf('late-b') });
      const seen = { [refOf('late-a')]: { 'spec.labels.env': 'dev' } };
      expect(
        (await plan({ ...request, seen, previewDigest })).findings,
      ).toMatchObject([{ code: 'preview-outdated' }]);
    });

    it('opens nothing where it showed nothing, and can be repeated', async () => {
      const request = one('edge', label('env', 'shown'));
      const { previewDigest } = await plan(request);
      const first = await submit({ ...request, previewDigest });
      expect(await submit({ ...request, previewDigest })).toMatchObject({
        result: 'unchanged',
        pullRequests: first.pullRequests,
      });

      const nothing = await plan(request);
      await git.closePullRequest(repo, (await pullOf(first)).number);
      expect(
        await submit({ ...request, previewDigest: nothing.previewDigest }),
      ).toMatchObject({ code: 409 });
    });
  });

  it('hands over in waves, each once the last is merged and ready', async () => {
    const request = {
      resources: [refOf('wave-1'), refOf('wave-2')],
      owner: 'billing',
      waveSize: 1,
    };
    const first = await submit(request);
    expect(outcomes(first)).toEqual({ 'wave-1': 'changed', 'wave-2': 'later' });
    expect(await submit(request)).toMatchObject({
      result: 'unchanged',
      findings: [{ code: 'wave-waits' }],
    });

    await git.mergePullRequest(repo, (await pullOf(first)).number);
    const second = await waitFor(
      'the second wave',
      async () => {
        const answer = await submit(request);
        return answer.result === 'created' && answer;
      },
      { timeoutMs: 120_000, intervalMs: 500 },
    );
    expect(second.items).toMatchObject([
      { outcome: 'already-so', rollout: { state: 'ready' } },
      { outcome: 'changed' },
    ]);
    expect((await submit(one('wave-1', kyverno()))).code).toBe(403);
  });

  it('checks a later wave only when asked, and fills a wave past the refused', async () => {
    const names = ['bulk-4', 'a-name-that-is-too-long-for-kyverno', 'edge'];
    await git.commitFiles(repo, {
      files: { [pathOf(names[1])]: fileOf(names[1]) },
    });
    const request = {
      resources: names.map(name => refOf(name)),
      patch: kyverno(),
      waveSize: 1,
    };
    const outcomesOf = async more =>
      Object.values(outcomes(await plan({ ...request, ...more })));
    expect(await outcomesOf({})).toEqual(['changed', 'later', 'later']);
    expect(await outcomesOf({ checkLater: true })).toEqual([
      'changed',
      'refused',
      'later',
    ]);
    expect(await outcomesOf({ waveSize: 2, skipRefused: true })).toEqual([
      'changed',
      'refused',
      'changed',
    ]);
  });

  it('shows and changes nothing for another team, or against the permission policy', async () => {
    const subject = `/changes/${refOf('edge')}`;
    expect((await backend.get(subject)).subject.owners).toHaveLength(2);
    expect((await backend.get(subject, as.user('billing'))).code).toBe(403);
    expect((await backend.get(subject, as.user('nobody'))).code).toBe(404);
    expect((await plan({ filter: {} }, as.user('nobody'))).items).toEqual([]);

    const strict = await startBackend(sandbox, {
      permissions: mockServices.permissions.mock({
        authorizeConditional: async queries =>
          queries.map(({ permission }) => ({
            result: permission.name.endsWith('.change') ? 'DENY' : 'ALLOW',
          })),
      }).factory,
    });
    try {
      await strict.ready();
      expect((await strict.call('/changes', one('edge', kyverno()))).code).toBe(
        403,
      );
    } finally {
      await strict.stop();
    }
  });

  describe.each(testHosts.filter(({ name }) => name !== 'Gitea'))(
    'with a second target on $name',
    ({ start }) => {
      it('G3, G8: opens one pull request of one commit for each target', async () => {
        const { GITEA_HOST, GITEA_URL, GITEA_TOKEN, BACKEND_KUBECONFIG } =
          sandbox.environment;
        const host = await start();
        const other = await host.createRepository({
          [pathOf('far-1')]: fileOf('far-1'),
          [pathOf('far-2')]: `${FOREIGN}---\n${fileOf('far-2')}`,
        });
        const both = await startBackend(sandbox, {
          integrations: {
            ...host.integrations,
            gitea: [
              { host: GITEA_HOST, baseUrl: GITEA_URL, password: GITEA_TOKEN },
            ],
          },
          moreTargets: [
            {
              id: 'far',
              repository: other.url,
              kubernetes: {
                cluster: 'management',
                kubeconfig: BACKEND_KUBECONFIG,
              },
              access,
            },
          ],
        });
        try {
          await both.ready();
          const request = {
            resources: [
              refOf('edge'),
              refOf('far-1', undefined, 'far'),
              refOf('far-2', undefined, 'far'),
            ],
            patch: kyverno(),
          };
          const callsFor = async (path, body?) => {
            host.calls.length = 0;
            expect((await both.call(path, body)).code).toBe(200);
            return host.calls.join('\n');
          };
          const readsFile = /far-1|graphql/;
          expect(await callsFor('/changes/plans', request)).toMatch(readsFile);
          expect(await callsFor('/changes/plans', request)).not.toMatch(
            readsFile,
          );

          host.failNext('listPullRequests', { status: 500 }, 10);
          expect((await both.call('/changes', request)).code).toBe(503);
          host.clearFaults();

          const { pullRequests } = await both.call('/changes', request);
          expect(pullRequests.map(each => each.entityRefs.length)).toEqual([
            1, 2,
          ]);
          const [{ branch }] = await other.pullRequests();
          expect((await other.log(branch)).slice(1)).toEqual(
            await other.log('main'),
          );
          expect(await other.readFile(pathOf('far-2'), branch)).toBe(
            `${FOREIGN}---\n${flipped(fileOf('far-2'))}`,
          );
          expect(await both.call('/changes', request)).toMatchObject({
            result: 'unchanged',
            pullRequests,
          });

          // Whoever waits is answered while the host would fail any look at it.
          host.failNext('listPullRequests', { status: 500 }, 10);
          const followed = await Promise.all([
            both.call('/changes/plans?refresh=false', request),
            both.get(`/decommissions/${request.resources[1]}?refresh=false`),
          ]);
          expect(followed).toMatchObject([
            { items: Array(3).fill({ outcome: 'proposed' }) },
            { code: 200 },
          ]);
        } finally {
          await both.stop();
          await host.stop();
        }
      });
    },
  );
});
