import { join } from 'node:path';
import { fingerprint } from '../lib/fingerprint.mjs';
import { prefix, root, toolEnvironment, which } from '../lib/paths.mjs';
import { Problem } from '../lib/Problem.mjs';
import { ask } from '../lib/run.mjs';
import { ensure } from '../lib/step.mjs';
import { listWorkspaces } from '../lib/workspaces.mjs';

/** @returns {NodeJS.ProcessEnv} */
export function yarnEnvironment() {
  return toolEnvironment({
    // Yarn does not read npm's settings, and a mirror is usually set there.
    YARN_NPM_REGISTRY_SERVER:
      process.env.YARN_NPM_REGISTRY_SERVER ??
      ask('npm', ['config', 'get', 'registry'], { cwd: root }),
    // Native modules compile against these headers, in place of a download.
    npm_config_nodedir: prefix,
    // SQLite takes minutes to compile at its own -O3.
    CFLAGS: process.env.CFLAGS ?? '-O1',
  });
}

export async function ensurePackages() {
  const folders = [root, ...listWorkspaces().map(each => each.folder)];
  await ensure({
    id: 'packages',
    title: 'Installing packages (a few minutes the first time)',
    key: fingerprint([
      join(root, 'yarn.lock'),
      join(root, '.yarnrc.yml'),
      // Native modules are built for one version of Node.
      join(prefix, 'include/node/node_version.h'),
      ...folders.map(folder => join(folder, 'package.json')),
    ]),
    output: join(root, 'node_modules/.yarn-state.yml'),
    async work(exec) {
      try {
        await exec('yarn', ['install', '--immutable', '--inline-builds'], {
          env: yarnEnvironment(),
        });
      } catch (error) {
        const { message } = /** @type {Error} */ (error);
        const missing = ['make', 'g++'].filter(program => !which(program));
        throw new Problem(`${message}${installAdvice(message, missing)}`);
      }
    },
  });
}

/**
 * @param {string} output the end of a failed `yarn install`
 * @param {string[]} missing build tools that are not on PATH
 * @returns {string}
 */
export function installAdvice(output, missing) {
  // Yarn's codes for "the lockfile would change" and "a build failed".
  if (output.includes('YN0028')) {
    return '\n\nyarn.lock does not match the package.json files. Update it with: npm run -s tool -- yarn install';
  }
  if (output.includes('YN0009') && missing.length > 0) {
    return (
      `\n\nbetter-sqlite3 has to be compiled here, and PATH has no ${missing.join(' and no ')}. ` +
      'On Debian and Ubuntu, install build-essential.'
    );
  }
  return '';
}
