import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inCheckout } from '../checkout';
import { Server, type ServerOptions } from './Server';
import { waitFor } from './waitFor';

jest.setTimeout(60_000);

function isRunning(pid: number): boolean {
  const stat = `/proc/${pid}/stat`;
  return existsSync(stat) && !readFileSync(stat, 'utf8').includes(') Z ');
}

describe('Server', () => {
  let logDirectory: string;
  beforeEach(() => {
    logDirectory = mkdtempSync(join(tmpdir(), 'server-'));
  });
  afterEach(() => rmSync(logDirectory, { recursive: true }));

  const shell = (script: string, options: Partial<ServerOptions>) =>
    new Server({
      name: 'example',
      command: 'sh',
      args: ['-c', script],
      logDirectory,
      isReady: async () => true,
      ...options,
    });

  it('says why it did not start', async () => {
    const server = shell('echo bad flag; exit 2', {
      isReady: async () => false,
    });
    await expect(server.start()).rejects.toThrow(
      /example exited with code 2 while starting[^]*bad flag/,
    );
  });

  it('reports a crash with the end of the log, and not a stop', async () => {
    const onCrash = jest.fn();
    const server = shell('echo last words; exec sleep 60', {
      onCrash,
      isReady: async () => readFileSync(server.logFile).length > 0,
    });
    await server.start();
    await server.stop();
    expect(onCrash).not.toHaveBeenCalled();

    await server.start();
    process.kill(server.pid!, 'SIGKILL');
    const [error] = await waitFor(
      'the report',
      async () => onCrash.mock.calls[0],
    );
    expect(error.message).toMatch(/example was ended by SIGKILL[^]*last words/);
  });

  it('leaves no process or folder behind when its parent is killed', async () => {
    const script = `(async () => {
      const { Teardown } = require('./Teardown.ts');
      const logDirectory = await require('./temporaryFolder.ts').temporaryFolder('test', new Teardown());
      const server = new (require('./Server.ts').Server)({
        name: 'sleep', command: 'sleep', args: ['60'], logDirectory, isReady: async () => true,
      });
      await server.start();
      console.log(JSON.stringify({ pid: server.pid, folder: logDirectory }));
    })()`;
    const parent = spawn(
      process.execPath,
      [
        '--require',
        '@backstage/cli/config/nodeTransform.cjs',
        '--eval',
        script,
      ],
      {
        cwd: inCheckout('packages/sandbox/src/process'),
        stdio: ['ignore', 'pipe', 'inherit'],
      },
    );
    const { pid, folder } = JSON.parse(
      String(await once(parent.stdout, 'data')),
    );
    const left = () => [isRunning(pid), existsSync(folder)];
    expect(left()).toEqual([true, true]);

    parent.kill('SIGKILL');

    await waitFor('the folder to go', async () => !existsSync(folder));
    expect(left()).toEqual([false, false]);
  });
});
