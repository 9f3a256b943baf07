import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { root, toolEnvironment, tools } from '../lib/paths.mjs';
import { Problem } from '../lib/Problem.mjs';
import { run } from '../lib/run.mjs';
import { listWorkspaces } from '../lib/workspaces.mjs';
import { ensureBrowser } from '../setup/browser.mjs';
import { ensureAppBundle, ensureCliBundle } from '../setup/bundles.mjs';
import { serverSettings } from './serverSettings.mjs';
import { fromJest, fromPlaywright, withExitCode } from './tally.mjs';

/** @typedef {import('./tally.mjs').Tally} Tally */

/**
 * Runs a test runner, and counts from the JSON report that it writes.
 *
 * @template Report
 * @param {(report: Report) => Tally} count
 * @param {(reportFile: string) => Promise<number>} runner
 * @returns {Promise<Tally>}
 */
async function counted(count, runner) {
  const folder = fs.mkdtempSync(join(tmpdir(), 'test-report-'));
  const file = join(folder, 'report.json');
  try {
    const exitCode = await runner(file);
    const reported = fs.existsSync(file)
      ? count(JSON.parse(fs.readFileSync(file, 'utf8')))
      : undefined;
    return withExitCode(reported, exitCode);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

const WHOLE_RUN = [
  // Many suites wait for servers, so Jest's own choice would leave two cores half idle.
  '--maxWorkers=4',
  // A worker that is restarted has to compile everything again.
  '--workerIdleMemoryLimit=2000M',
];

/** @param {string[]} args */
export function testPackages(args) {
  const chosen = args.length > 0 ? args : WHOLE_RUN;
  return counted(fromJest, file =>
    run(
      'backstage-cli',
      [
        ...['repo', 'test', ...chosen, '--config=jest.config.js'],
        '--json',
        `--outputFile=${file}`,
      ],
      // Without CI it would watch.
      { env: toolEnvironment({ CI: 'true', ...serverSettings() }) },
    ),
  );
}

/**
 * The scripts are native ES modules outside any workspace, so Backstage's Jest
 * set-up does not see them.
 *
 * @param {string[]} args
 */
export function testScripts(args) {
  const NODE_OPTIONS =
    '--experimental-vm-modules --disable-warning=ExperimentalWarning';
  const config = ['--config=scripts/jest.config.json', '--passWithNoTests'];
  return counted(fromJest, file =>
    run('jest', [...args, ...config, '--json', `--outputFile=${file}`], {
      env: toolEnvironment({ NODE_OPTIONS }),
    }),
  );
}

/** @param {string[]} args */
export async function testInBrowser(args) {
  const CHROMIUM_PATH = await ensureBrowser();
  await ensureAppBundle();
  await ensureCliBundle();
  return counted(fromPlaywright, file =>
    run('playwright', ['test', ...args, '--reporter=list,json'], {
      env: toolEnvironment({
        ...serverSettings(),
        CHROMIUM_PATH,
        // The tests start clusterreg again and again.
        NODE_COMPILE_CACHE: join(tools, 'compile-cache'),
        PLAYWRIGHT_JSON_OUTPUT_FILE: file,
      }),
    }),
  );
}

/** Backstage passes over a workspace without this script, and says nothing. */
export function requireTestScripts() {
  const script = 'backstage-cli package test';
  const unseen = listWorkspaces()
    .filter(each => !each.scripts?.test?.includes(script))
    .filter(each => hasTests(each.folder))
    .map(each => relative(root, each.folder));
  if (unseen.length > 0) {
    throw new Problem(
      `The tests in ${unseen.join(', ')} never run. Add "test": "${script}" to the scripts in package.json.`,
    );
  }
}

/** @param {string} workspace */
function hasTests(workspace) {
  const source = join(workspace, 'src');
  return (
    fs.existsSync(source) &&
    fs
      .readdirSync(source, { recursive: true, encoding: 'utf8' })
      .some(path => path.includes('.test.'))
  );
}
