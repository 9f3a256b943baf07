import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures';

const NAMES = ['wave-1', 'wave-2'];
const KYVERNO = 'security.kyverno';
const pathOf = name => `clusters/team-payments/${name}.yaml`;

test('waves stop at a component that cannot be installed, and list finds it', async ({
  argoCd,
  cli,
  manifestFile,
  sandbox: { gitea, state },
}) => {
  const { repo } = state.gitea;
  const run = (words: string) => cli([...words.split(' '), '--timeout', '120']);
  const commit = contentOf =>
    gitea.client.commitFiles(repo, {
      files: Object.fromEntries(
        NAMES.map(name => [pathOf(name), contentOf(name)]),
      ),
    });
  const open = async () =>
    (await gitea.client.listPullTitles(repo)).filter(({ title }) =>
      title.startsWith('Change cluster wave-'),
    );
  async function merge() {
    await expect.poll(open, { timeout: 60_000 }).toHaveLength(1);
    await gitea.client.mergePullRequest(repo, (await open())[0].number);
  }
  async function namesOf(filter: string) {
    const { stdout } = await run(`list --json --label batch=waves ${filter}`);
    return JSON.parse(stdout).items.map(({ ref }) => ref.name);
  }

  const spec = {
    labels: { batch: 'waves' },
    platform: { security: { externalSecrets: true } },
  };
  await commit(name => readFileSync(manifestFile(name, spec), 'utf8'));
  const mend = await argoCd.trouble.failSync('wave-1', KYVERNO);
  for (const name of NAMES) {
    const { code, stderr } = await run(`wait ${name} --for healthy`);
    expect(code, stderr).toBe(0);
  }

  const waves = run(
    `set --label batch=waves platform.${KYVERNO}=true --wave-size 1 --wait`,
  );
  await merge();
  const stopped = await waves;
  expect(stopped.code, stopped.stderr).toBe(1);
  expect(stopped.stderr).toMatch(/wave-1: Blocked\..*Kyverno.*immutable/);
  expect(await open()).toEqual([]);

  expect(
    await Promise.all(
      [
        '--health broken --component kyverno',
        '--health broken --component externalSecrets',
        '--runs externalSecrets=1.1',
      ].map(namesOf),
    ),
  ).toEqual([['wave-1'], [], NAMES]);
  expect((await run('wait wave-1 --for registered')).code).toBe(0);

  // Switching the broken one off is a cure, which its last state must not fail.
  const cure = run(`set wave-1 platform.${KYVERNO}=false --wait`);
  await merge();
  const cured = await cure;
  expect(cured.code, cured.stderr).toBe(0);

  await mend();
  await commit(() => null);
});
