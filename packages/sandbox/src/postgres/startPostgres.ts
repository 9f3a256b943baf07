import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../process/findProgram';
import { claimPort, LOOPBACK } from '../process/ports';
import { Server } from '../process/Server';
import { Teardown } from '../process/Teardown';
import {
  type UnprivilegedHome,
  unprivilegedHome,
} from '../process/unprivilegedHome';

export type Postgres = {
  /** The superuser's connection string. */
  url: string;
  stop(): Promise<void>;
};

const run = promisify(execFile);

/** PostgreSQL finds its libraries and data files relative to its programs, so all three move together. */
async function reachablePrograms(home: UnprivilegedHome): Promise<string> {
  const installed = dirname(findProgram('postgres'));
  if (home.succeeds('test -x "$1/postgres"', installed)) {
    return installed;
  }
  const parts = ['bin', 'lib', 'share'].map(part =>
    join(installed, '..', part),
  );
  const copy = join(home.folder, 'programs');
  await mkdir(copy, { mode: 0o755 });
  await run('cp', ['-al', ...parts, copy]).catch(() =>
    run('cp', ['-af', ...parts, copy]),
  );
  return join(copy, 'bin');
}

/** Starts a real PostgreSQL on loopback, with its data in a temporary folder. */
export function startPostgres(
  options: { logDirectory?: string; onCrash?: (error: Error) => void } = {},
): Promise<Postgres> {
  return Teardown.onFailure(async teardown => {
    const home = await unprivilegedHome('PostgreSQL', teardown);
    const programs = await reachablePrograms(home);
    const { folder: cwd, user } = home;
    const env = { LC_ALL: 'C', TZ: 'GMT' };
    const port = await claimPort('PostgreSQL');
    const password = randomUUID();
    await writeFile(join(cwd, 'password'), password, { mode: 0o644 });
    await run(
      join(programs, 'initdb'),
      [
        ...['--pgdata=data', '--encoding=UTF8', '--no-sync'],
        ...['--username=postgres', '--pwfile=password', '--auth=password'],
      ],
      { cwd, env, ...user },
    );

    const settings = {
      listen_addresses: LOOPBACK,
      port,
      unix_socket_directories: '',
      // Each plugin of each replica has a pool of up to ten.
      max_connections: 250,
      fsync: 'off',
      // Files in the data folder, which a killed server cannot leave behind.
      dynamic_shared_memory_type: 'mmap',
    };
    const server = new Server({
      name: 'postgres',
      command: join(programs, 'postgres'),
      args: [
        ...['-D', 'data'],
        ...Object.entries(settings).map(([key, value]) => `--${key}=${value}`),
      ],
      cwd,
      env,
      user,
      logDirectory: options.logDirectory ?? cwd,
      onCrash: options.onCrash,
      isReady: async () => {
        const address = [`--host=${LOOPBACK}`, `--port=${port}`];
        await run(join(programs, 'pg_isready'), [...address, '-U', 'postgres']);
        return true;
      },
    });
    await teardown.adopt(server).start();
    return {
      url: `postgresql://postgres:${password}@${LOOPBACK}:${port}`,
      stop: teardown.run,
    };
  });
}
