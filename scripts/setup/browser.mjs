import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { node, root, toolEnvironment, tools, which } from '../lib/paths.mjs';
import { Problem } from '../lib/Problem.mjs';
import { ask } from '../lib/run.mjs';
import { ensure } from '../lib/step.mjs';
import { unpackDebianChromium } from './debianChromium.mjs';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];
const folder = join(tools, 'browser');
const launcher = join(folder, 'chromium');

/**
 * Ubuntu has a `chromium-browser` that only says to install a snap.
 *
 * @param {string | undefined} path
 */
function starts(path) {
  return path !== undefined && ask(path, ['--version']) !== undefined;
}

/** @returns {Promise<string>} a Chromium for Playwright: the user's if there is one, else our own */
export async function ensureBrowser() {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !starts(chosen)) {
    throw new Problem(`CHROMIUM_PATH is ${chosen}, which does not start.`);
  }
  const found = chosen || NAMES.map(which).find(starts);
  if (found) {
    return found;
  }
  await ensure({
    id: 'browser',
    title: 'Installing Chromium for the tests',
    key: 'chromium-headless-shell',
    output: launcher,
    work: install,
  });
  return launcher;
}

/** @param {import('../lib/step.mjs').Exec} exec */
async function install(exec) {
  const sources = which('apt-get')
    ? [unpackDebianChromium, downloadWithPlaywright]
    : [downloadWithPlaywright];
  const failures = [];
  for (const source of sources) {
    rmSync(folder, { recursive: true, force: true });
    try {
      await source(launcher, exec);
      await exec(launcher, ['--version']);
      return;
    } catch (error) {
      failures.push(/** @type {Error} */ (error).message);
    }
  }
  throw new Problem(
    `${failures.join('\n\n')}\n\nNo browser could be installed. ` +
      'Install Chromium or Chrome, or set CHROMIUM_PATH to one.',
  );
}

/**
 * @param {string} link
 * @param {import('../lib/step.mjs').Exec} exec
 */
async function downloadWithPlaywright(link, exec) {
  const env = toolEnvironment({ PLAYWRIGHT_BROWSERS_PATH: folder });
  await exec('playwright', ['install', '--no-shell', 'chromium'], { env });
  const script = "require('@playwright/test').chromium.executablePath()";
  const path = ask(node, ['--print', script], { cwd: root, env });
  if (!path) {
    throw new Problem('Playwright did not say where it put Chromium.');
  }
  symlinkSync(path, link);
}
