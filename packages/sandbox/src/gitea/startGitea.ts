import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { answersOk } from '../process/answersOk';
import { claimPort, LOOPBACK } from '../process/ports';
import { Server } from '../process/Server';
import { Teardown } from '../process/Teardown';
import { GiteaClient } from './GiteaClient';
import { giteaSettings } from './giteaSettings';
import { useLightHooks } from './useLightHooks';
import { type GiteaHome, prepareHome } from './prepareHome';

export type GiteaOptions = {
  port?: number;
  logDirectory?: string;
  /** The first account. By default `reviewer`, with a random password. */
  username?: string;
  password?: string;
  /** True runs every Git hook, as benchmarks need. */
  allHooks?: boolean;
  onCrash?: (error: Error) => void;
};

export type GiteaAccount = {
  username: string;
  password: string;
  token: string;
  client: GiteaClient;
};

/** A running Gitea, with its first account. */
export type Gitea = GiteaAccount & {
  url: string;
  /** Holds `<owner>/<name>.git`, for staging what a crash leaves behind. */
  repositoryFolder: string;
  createAccount(username: string): Promise<GiteaAccount>;
  /** Stop and start this to stage an outage. The data stays. */
  server: Server;
  stop(): Promise<void>;
};

/** Starts a real Gitea on SQLite, with its data in a temporary folder. */
export function startGitea(options: GiteaOptions = {}): Promise<Gitea> {
  return Teardown.onFailure(async teardown => {
    const url = `http://${LOOPBACK}:${await claimPort('Gitea', options.port)}`;
    const home = await prepareHome(giteaSettings(url), teardown);
    if (!options.allHooks) {
      await useLightHooks(home.cwd, url);
    }
    const server = new Server({
      ...home,
      name: 'gitea',
      args: [...settingsArguments(home), 'web'],
      logDirectory: options.logDirectory ?? home.cwd,
      onCrash: options.onCrash,
      isReady: () => answersOk(`${url}/api/healthz`),
    });
    await teardown.adopt(server).start();

    const { username = 'reviewer', password } = options;
    return {
      ...(await createAccount(home, url, username, password)),
      url,
      repositoryFolder: join(home.cwd, 'data/gitea-repositories'),
      createAccount: name => createAccount(home, url, name),
      server,
      stop: teardown.run,
    };
  });
}

function settingsArguments(home: GiteaHome): string[] {
  return ['--config', join(home.cwd, 'app.ini')];
}

async function createAccount(
  home: GiteaHome,
  url: string,
  username: string,
  password: string = randomUUID(),
): Promise<GiteaAccount> {
  const { stdout } = await promisify(execFile)(
    home.command,
    [
      ...settingsArguments(home),
      ...['admin', 'user', 'create'],
      `--username=${username}`,
      `--password=${password}`,
      `--email=${username}@example.org`,
      '--must-change-password=false',
      '--access-token',
      '--access-token-name=sandbox',
      '--access-token-scopes=all',
    ],
    { cwd: home.cwd, env: home.env, ...home.user },
  );
  const token = stdout.match(/\b[0-9a-f]{40}\b/)?.[0];
  if (!token) {
    throw new Error(`Gitea printed no token for ${username}: ${stdout}`);
  }
  return { username, password, token, client: new GiteaClient(url, token) };
}
