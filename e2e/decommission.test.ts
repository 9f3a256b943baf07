import {
  booked,
  holders,
  mergeNext,
  register,
  secretOf,
} from './support/decommission';
import { expect, test } from './support/fixtures';

test('an ephemeral cluster goes in one pull request, unless it is to be kept', async ({
  cli,
  manifestFile,
  sandbox,
}) => {
  const { client } = sandbox.kubernetes;
  const [, kept] = await Promise.all(
    ['short-lived', 'let-go'].map(name =>
      register({ cli, manifestFile, sandbox }, name, {}, '--preset=ephemeral'),
    ),
  );

  const unconfirmed = await cli(['decommission', 'short-lived']);
  expect(unconfirmed.code).toBe(2);
  expect(unconfirmed.stderr).toMatch(/is released[^]*--confirm short-lived/);

  const going = cli([
    'decommission',
    'short-lived',
    '--confirm=short-lived',
    '--wait',
    '--json',
  ]);
  const keeping = cli([
    'decommission',
    'let-go',
    '--confirm=let-go',
    '--wait',
    '--mode=keep',
  ]);
  await mergeNext(sandbox, 'short-lived');
  expect((await mergeNext(sandbox, 'let-go')).title).toContain(
    'deletion is off',
  );
  await mergeNext(sandbox, 'let-go');

  expect(JSON.parse((await going).stdout)).toMatchObject({
    finished: true,
    mode: 'deregister',
    pullRequests: [expect.anything()],
  });
  expect(await client.get(booked('short-lived'))).toBeUndefined();
  expect((await keeping).code).toBe(0);
  expect(await client.get(booked('let-go'))).toMatchObject({
    metadata: { uid: kept.metadata.uid },
    status: { ip: kept.status.ip },
  });
  expect(await client.get(secretOf('let-go'))).toBeDefined();
  expect(
    (await holders(sandbox)).filter(name =>
      /^(short-lived|let-go)$/.test(name),
    ),
  ).toEqual(['let-go']);
});
