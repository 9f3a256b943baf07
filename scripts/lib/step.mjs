import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from './lock.mjs';
import { tools } from './paths.mjs';
import { Problem } from './Problem.mjs';
import { showProgress } from './progress.mjs';
import { run } from './run.mjs';

/**
 * Runs a program with its output in the step's log, and throws if it fails.
 *
 * @typedef {(command: string, args: string[], options?: import('node:child_process').SpawnOptions) => Promise<void>} Exec
 *
 * @typedef {object} Step
 * @property {string} id names its stamp and its log
 * @property {string} title
 * @property {string} key changes whenever the step must run again
 * @property {string} output a file that the step leaves behind
 * @property {(exec: Exec) => Promise<void>} work
 */

const TAIL_LINES = 25;

/**
 * Does a piece of set-up, unless it was finished before with the same key.
 * It prints to standard error only, and nothing when there is nothing to do.
 *
 * @param {Step} step
 * @param {string} [folder] holds the stamps and logs
 */
export async function ensure(step, folder = tools) {
  const stamp = join(folder, 'stamps', step.id);
  const isDone = () =>
    fs.existsSync(step.output) &&
    fs.existsSync(stamp) &&
    fs.readFileSync(stamp, 'utf8') === step.key;
  if (isDone()) {
    return;
  }
  const release = await lock(stamp, () =>
    console.error(`${step.title}: waiting for another command that is at it`),
  );
  try {
    if (!isDone()) {
      // Work that is cut short must not look finished under the old key.
      fs.rmSync(stamp, { force: true });
      await perform(step, join(folder, 'logs', `${step.id}.log`));
      fs.mkdirSync(dirname(stamp), { recursive: true });
      fs.writeFileSync(stamp, step.key);
    }
  } finally {
    release();
  }
}

/**
 * @param {Step} step
 * @param {string} logFile
 */
async function perform(step, logFile) {
  fs.mkdirSync(dirname(logFile), { recursive: true });
  const log = fs.openSync(logFile, 'w');
  const finish = showProgress(step.title);
  try {
    await step.work(async (command, args, options) => {
      const exitCode = await run(command, args, {
        ...options,
        stdio: ['ignore', log, log],
      });
      if (exitCode !== 0) {
        const lines = fs.readFileSync(logFile, 'utf8').trimEnd().split('\n');
        throw new Problem(
          [
            `${command} exited with code ${exitCode}. The end of ${logFile}:`,
            ...lines.slice(-TAIL_LINES).map(line => `  ${line}`),
          ].join('\n'),
        );
      }
    });
    finish('done');
  } catch (error) {
    finish('failed');
    throw error;
  } finally {
    fs.closeSync(log);
  }
}
