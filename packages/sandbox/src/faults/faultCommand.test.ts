import { readFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import { faultCommand } from './faultCommand';
import { FAULTS } from './Faults';

const NOWHERE = inCheckout('.sandbox/no-such-file');

it('lists the faults without a sandbox, and so does the manual', async () => {
  const { exitCode, text } = await faultCommand([], NOWHERE);
  const manual = readFileSync(inCheckout('docs/sandbox.md'), 'utf8');
  expect(exitCode).toBe(0);
  for (const [id, { cause }] of FAULTS) {
    expect(text).toContain(`  ${id} `);
    expect(manual.replace(/ +/g, ' ')).toContain(`| \`${id}\` | ${cause}`);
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
