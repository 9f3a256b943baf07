import { clusterreg, clusterregJson } from './__testUtils__/clusterreg';

it('prints help, with the exit codes', async () => {
  expect(await clusterreg(['--help'])).toEqual({
    code: 0,
    stdout: expect.stringContaining('3 unreachable or timed out'),
    stderr: '',
  });
});

it.each([
  [['valdate', 'a'], 'Did you mean validate?'],
  [['validate'], 'missing required argument'],
  [
    ['validate', 'no/such/file.yaml'],
    'There is no file or folder no/such/file.yaml.',
  ],
  [['list', '--colour'], 'unknown option'],
  [['wait', 'a', '--timeout', '10m'], 'number of seconds'],
])(
  'exits with 2 for %j, and still prints JSON if asked',
  async (args, text) => {
    const message = expect.stringContaining(text);
    expect(await clusterreg(args)).toEqual({
      code: 2,
      stdout: '',
      stderr: message,
    });
    expect(await clusterregJson(args)).toEqual({
      code: 2,
      error: { exitCode: 2, message },
    });
  },
);
