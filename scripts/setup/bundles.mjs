import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint } from '../lib/fingerprint.mjs';
import { root, toolEnvironment } from '../lib/paths.mjs';
import { ensure } from '../lib/step.mjs';
import { listWorkspaces, withDependencies } from '../lib/workspaces.mjs';

/**
 * @param {string} folder a workspace
 * @param {string[]} otherInputs
 */
function bundleKey(folder, ...otherInputs) {
  return fingerprint([
    ...withDependencies(folder, listWorkspaces()),
    join(root, 'yarn.lock'),
    join(root, 'scripts/setup/bundles.mjs'),
    ...otherInputs,
  ]);
}

/**
 * Stand-ins for the variables in a configuration file. The build validates the
 * file, but the backend hands the browser the real values at run time.
 *
 * @param {string} config
 * @returns {Record<string, string>}
 */
export function placeholders(config) {
  const names = [...config.matchAll(/\$\{(\w+)\}/g)].map(match => match[1]);
  /** @param {string} name */
  const standIn = name => {
    if (name.endsWith('_URL')) {
      return 'http://localhost';
    }
    return name.endsWith('_PORT') ? '80' : 'localhost';
  };
  return Object.fromEntries(names.map(name => [name, standIn(name)]));
}

export async function ensureAppBundle() {
  const folder = join(root, 'packages/app');
  const config = join(root, 'app-config.yaml');
  await ensure({
    id: 'app',
    title: 'Building the portal',
    key: bundleKey(folder, config),
    output: join(folder, 'dist/index.html'),
    work: exec =>
      exec('backstage-cli', ['package', 'build', '--config', config], {
        cwd: folder,
        env: toolEnvironment({
          ...placeholders(readFileSync(config, 'utf8')),
          NODE_ENV: 'production',
        }),
      }),
  });
}

/** The hand-written parts of the Configurations, which `components build` needs without a checkout. */
function configurationFiles() {
  const folder = join(root, 'packages/crossplane');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter(path =>
      /^[\w-]+\/(crossplane\.yaml|kcl\/.+\.k|module\/.+\.tf)$/.test(path),
    )
    .sort();
  return Object.fromEntries(
    paths.map(path => [path, readFileSync(join(folder, path), 'utf8')]),
  );
}

/** @returns {Promise<string>} the bundle's path */
export async function ensureCliBundle() {
  const folder = join(root, 'packages/cli');
  const output = join(folder, 'dist/clusterreg.cjs');
  await ensure({
    id: 'cli',
    title: 'Building clusterreg',
    key: bundleKey(folder),
    output,
    work: exec =>
      exec('esbuild', [
        join(folder, 'src/main.ts'),
        '--bundle',
        '--platform=node',
        '--target=node20',
        '--format=cjs',
        `--define:BUNDLED_FILES=${JSON.stringify(configurationFiles())}`,
        `--outfile=${output}`,
      ]),
  });
  return output;
}
