import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, mkdirSync } from 'node:fs';
import { basename, delimiter, dirname } from 'node:path';
import { inCheckout } from '../checkout';
import type { StockApp } from './StockApp';

const TAIL_LINES = 40;

let registry: string | undefined;

/** Yarn does not read npm's settings, and a mirror is usually set there. */
export function registryUrl(): string {
  registry ??=
    process.env.YARN_NPM_REGISTRY_SERVER ??
    execFileSync('npm', ['config', 'get', 'registry'], { stdio: 'pipe' })
      .toString()
      .trim();
  return registry;
}

/** Has our Node, Yarn and kubectl, but none of this checkout's packages. */
export function appEnvironment(): NodeJS.ProcessEnv {
  const path = (process.env.PATH ?? '')
    .split(delimiter)
    .filter(folder => basename(dirname(folder)) !== 'node_modules');
  return {
    ...process.env,
    PATH: [inCheckout('.tools/env/bin'), ...path].join(delimiter),
    // The test runner's own hooks and colours.
    NODE_OPTIONS: '',
    FORCE_COLOR: '0',
    YARN_NPM_REGISTRY_SERVER: registryUrl(),
    YARN_ENABLE_TELEMETRY: 'false',
    // Install scripts download binaries and report usage.
    YARN_ENABLE_SCRIPTS: 'false',
    // Yarn freezes the lockfile in CI.
    YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
  };
}

/** Runs a Bash script in the app's folder, and logs it beside that. Resolves to its standard output. */
export async function runInApp(
  { folder }: Pick<StockApp, 'folder'>,
  script: string,
  variables: NodeJS.ProcessEnv = {},
): Promise<string> {
  mkdirSync(folder, { recursive: true });
  const logFile = `${folder}.log`;
  const log = createWriteStream(logFile, { flags: 'a' });
  log.write(`\n[${new Date().toISOString()}] $ ${script}\n`);
  const child = spawn('bash', ['-e', '-o', 'pipefail', '-c', script], {
    cwd: folder,
    env: { ...appEnvironment(), ...variables },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let stdout = '';
  let both = '';
  const keep = (chunk: Buffer): void => {
    both += chunk;
    log.write(chunk);
  };
  child.stdout.on('data', chunk => (stdout += chunk)).on('data', keep);
  child.stderr.on('data', keep);
  const [exitCode] = await once(child, 'close');
  log.end();
  if (exitCode !== 0) {
    const tail = both.trimEnd().split('\n').slice(-TAIL_LINES).join('\n');
    throw new Error(
      `${script}\nexited with code ${exitCode}. The end of ${logFile}:\n${tail}`,
    );
  }
  return stdout;
}
