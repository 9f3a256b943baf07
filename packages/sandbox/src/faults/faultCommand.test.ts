import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inCheckout } from '../checkout';
import { faultCommand } from './faultCommand';
import { FAULTS } from './Faults';
import { serveFaults } from './serveFaults';

const NOWHERE = inCheckout('.sandbox/no-such-file');

it('lists the faults without a sandbox with their causes', async () => {
  const { exitCode, text } = await faultCommand([], NOWHERE);
  expect(exitCode).toBe(0);
  for (const [id, { cause }] of FAULTS) {
    expect(text).toContain(`  ${id} `);
    expect(text.replace(/ +/g, ' ')).toContain(
      `${id} ${cause.replaceAll('`', '')}`,
    );
  }
});

it.each([
  [['pool-ful'], 2, "There is no fault 'pool-ful'"],
  [['--mend'], 2, 'Usage'],
  [['pool-full'], 3, 'npm start'],
])('explains what is wrong with %j', async (args, exitCode, words) => {
  expect(await faultCommand(args, NOWHERE)).toEqual({
    exitCode,
    text: expect.stringContaining(words),
  });
});

// The faults themselves meet real servers in e2e/diagnoses.test.ts.
it('produces a fault once, mends it once, and then takes a new cluster', async () => {
  const commitFiles = jest.fn(async () => 'a commit');
  const server = await serveFaults({
    state: { portalUrl: 'http://portal', gitea: { repo: 'a/b' } },
    gitea: { client: { commitFiles } },
  });
  const folder = mkdtempSync(join(tmpdir(), 'faults-'));
  const run = (...args) =>
    faultCommand(['not-synced', ...args], join(folder, 'url'));
  try {
    writeFileSync(join(folder, 'url'), server.url);
    expect((await run()).text).toMatch(
      /portal\/catalog\/default\/resource\/not-synced$/,
    );
    await run();
    expect(commitFiles).toHaveBeenCalledTimes(1);
    expect((await run('--mend')).exitCode).toBe(0);
    expect(commitFiles).toHaveBeenCalledTimes(2);
    expect((await run('--mend')).exitCode).toBe(1);
    expect((await run()).text).toMatch(/not-synced-2$/);
  } finally {
    server.stop();
    rmSync(folder, { recursive: true });
  }
});
