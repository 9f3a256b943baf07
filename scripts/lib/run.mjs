import { spawn, spawnSync } from 'node:child_process';
import { constants } from 'node:os';
import { root, toolEnvironment } from './paths.mjs';
import { Problem } from './Problem.mjs';

/** @type {NodeJS.Signals[]} */
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs a program to its end, by default in the root, on our terminal and with
 * our tools on PATH. A request to stop is passed on; when the program has
 * ended, we end too.
 *
 * @param {string} command
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>} its exit code, as a shell would give it
 */
export async function run(command, args, options = {}) {
  const child = spawn(command, args, {
    cwd: root,
    env: toolEnvironment(),
    stdio: 'inherit',
    ...options,
  });
  let stopping = false;
  /** @param {NodeJS.Signals} signal */
  const passOn = signal => {
    stopping = true;
    child.kill(signal);
  };
  STOP_SIGNALS.forEach(signal => process.on(signal, passOn));
  try {
    /** @type {number} */
    const exitCode = await new Promise((resolve, reject) => {
      child.once('error', error =>
        reject(new Problem(`Could not run ${command}: ${error.message}`)),
      );
      child.once('exit', (code, signal) =>
        resolve(signal ? 128 + constants.signals[signal] : (code ?? 1)),
      );
    });
    if (stopping) {
      process.exit(exitCode);
    }
    return exitCode;
  } finally {
    STOP_SIGNALS.forEach(signal => process.off(signal, passOn));
  }
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 * @returns {string | undefined} what a quick command prints, or undefined if it fails
 */
export function ask(command, args, options) {
  const { status, stdout } = spawnSync(command, args, {
    ...options,
    encoding: 'utf8',
  });
  return status === 0 ? stdout.trim() : undefined;
}
