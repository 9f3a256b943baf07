import { Readable } from 'node:stream';
import { runCli } from '../runCli';

export async function clusterreg(
  args,
  { env = {}, isTTY = false, typed = undefined } = {},
) {
  const written = { stdout: '', stderr: '' };
  const stream = name => ({ isTTY, write: text => (written[name] += text) });
  const code = await runCli(args, {
    env,
    stdin: typed && Object.assign(Readable.from([typed]), { isTTY: true }),
    stdout: stream('stdout'),
    stderr: stream('stderr'),
  });
  return { code, ...written };
}

/** The exit code, with standard output parsed. */
export async function clusterregJson(args, options?) {
  const { code, stdout } = await clusterreg([...args, '--json'], options);
  return { code, ...JSON.parse(stdout) };
}
