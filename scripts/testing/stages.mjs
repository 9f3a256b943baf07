import { node, tsc } from '../lib/paths.mjs';
import { run } from '../lib/run.mjs';
import {
  requireTestScripts,
  testInBrowser,
  testPackages,
  testScripts,
} from './runners.mjs';
import { NOTHING, withExitCode } from './tally.mjs';

/**
 * @typedef {object} Check
 * @property {'lint' | 'unit' | 'e2e'} stage
 * @property {string} title
 * @property {(args: string[]) => Promise<import('./tally.mjs').Tally>} run
 */

/**
 * A check holds no tests, so it counts only when it fails. It runs beside the
 * tests, and takes only the time that they leave.
 *
 * @param {string} command
 * @param {string[]} args
 */
async function check(command, args) {
  return withExitCode(NOTHING, await run('nice', ['-n19', command, ...args]));
}

/** @param {string[]} paths */
const orEverything = paths => (paths.length > 0 ? paths : ['.']);

/** @type {Check[]} */
export const CHECKS = [
  {
    stage: 'lint',
    title: 'Prettier',
    run: paths => check('prettier', ['--check', ...orEverything(paths)]),
  },
  {
    stage: 'lint',
    title: 'ESLint',
    run: paths =>
      check('eslint', [
        '--ext=.ts,.tsx,.js,.jsx,.mjs,.cjs',
        '--max-warnings=0',
        ...orEverything(paths),
      ]),
  },
  {
    stage: 'lint',
    title: 'TypeScript',
    // Each further thread would check the shared types again.
    run: () => check(tsc, ['--singleThreaded']),
  },
  {
    stage: 'lint',
    // Reads the declarations that TypeScript has just written.
    title: 'API reports',
    run: () => check(node, ['scripts/testing/apiReports.mjs']),
  },
  {
    stage: 'lint',
    title: 'Workspaces',
    async run() {
      requireTestScripts();
      return NOTHING;
    },
  },
  { stage: 'unit', title: 'Jest: scripts', run: testScripts },
  { stage: 'unit', title: 'Jest: packages', run: testPackages },
  { stage: 'e2e', title: 'Playwright', run: testInBrowser },
];
