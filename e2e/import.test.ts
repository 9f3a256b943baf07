import { writeFileSync } from 'node:fs';
import { expect, test } from './support/fixtures';
import { merge, rawCluster } from './support/import';

test('clusterreg import --propose --wait takes a cluster from Flux', async ({
  cli,
  sandbox,
}, testInfo) => {
  const name = 'old-batch';
  const path = `flux/${name}.yaml`;
  const cluster = await rawCluster(sandbox, path, name, {});
  const file = testInfo.outputPath('raw.yaml');
  writeFileSync(file, cluster.text);
  const args = ['import', file, '--propose', '--owner', 'payments'];

  expect(await cli(args)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Pass --accept'),
  });

  const run = cli([
    ...args,
    '--accept',
    '--wait',
    '--json',
    '--timeout',
    '240',
  ]);
  await merge(sandbox, `Protect cluster ${name} from pruning`);
  await merge(sandbox, `Import cluster ${name}`);
  const { code, stdout, stderr } = await run;
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    result: 'created',
    pullRequests: [
      { entityRefs: [] },
      { entityRefs: [`resource:default/${name}`] },
    ],
    items: [{ name, handOver: { step: 'release' } }],
  });
  expect(
    await sandbox.gitea.client.readFile(sandbox.state.gitea.repo, path),
  ).toBeUndefined();
  expect(await cluster.identity()).toEqual(cluster.before);
});
