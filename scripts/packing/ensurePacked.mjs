import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { fingerprint } from '../lib/fingerprint.mjs';
import { root, toolEnvironment } from '../lib/paths.mjs';
import { ensure } from '../lib/step.mjs';
import { listWorkspaces } from '../lib/workspaces.mjs';
import { ensureCliBundle } from '../setup/bundles.mjs';
import { packedCliManifest, packedManifest } from './packedManifest.mjs';

/**
 * @typedef {import('../lib/step.mjs').Exec} Exec
 * @typedef {import('./packedManifest.mjs').Manifest} Manifest
 */

const OUTPUT = join(root, 'dist/cluster-registration');

/** Copied as they are, so that an adopter needs no checkout. */
const SHIPPED = [
  'LICENSE',
  'CHANGELOG.md',
  'docs',
  'templates',
  'examples',
  'packages/crossplane/cluster-registration',
  'packages/crossplane/cluster',
  'packages/crossplane/rancher-cluster',
];

/**
 * @param {string} folder
 * @returns {Manifest}
 */
const manifestIn = folder =>
  JSON.parse(fs.readFileSync(join(folder, 'package.json'), 'utf8'));

/**
 * Completes a staged package, and packs it under a name without a version, so
 * that an upgrade changes no path.
 *
 * @param {Exec} exec
 * @param {string} folder
 * @param {Manifest} manifest
 * @param {string} tarball
 */
async function pack(exec, folder, manifest, tarball) {
  fs.writeFileSync(
    join(folder, 'package.json'),
    `${JSON.stringify(manifest, null, 2)}\n`,
  );
  fs.copyFileSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
  fs.writeFileSync(
    join(folder, 'README.md'),
    `# ${manifest.name}\n\n${manifest.description}.\n\n` +
      'This package is on no registry. It comes from `npm run pack` in the cluster-registration\n' +
      'repository, where `docs/install.md` says how to install it.\n',
  );
  await exec('npm', ['pack', '--silent'], { cwd: folder });
  const [packed] = fs.readdirSync(folder).filter(name => name.endsWith('.tgz'));
  fs.copyFileSync(join(folder, packed), join(OUTPUT, tarball));
  fs.rmSync(join(folder, packed));
}

/**
 * @param {Exec} exec
 * @param {import('../lib/workspaces.mjs').Workspace[]} plugins
 * @param {string} stage
 */
async function packPlugins(exec, plugins, stage) {
  // By its path, as two packages offer a `tsc`. Backstage apps use this version.
  await exec(join(root, 'node_modules/typescript/bin/tsc'), ['--noCheck']);
  await exec('backstage-cli', ['repo', 'build']);
  // Unlike `package prepack`, this changes nothing in the checkout.
  const names = plugins.map(({ name }) => name);
  await exec('backstage-cli', ['build-workspace', stage, ...names]);

  for (const plugin of plugins) {
    const folder = join(stage, relative(root, plugin.folder));
    const manifest = packedManifest(manifestIn(folder));
    const files = [...(manifest.files ?? []), '!**/*.map'];
    // Backstage ships only the JSON Schema made from it, but this is the one to read.
    if (fs.existsSync(join(plugin.folder, 'config.d.ts'))) {
      fs.cpSync(
        join(plugin.folder, 'config.d.ts'),
        join(folder, 'config.d.ts'),
      );
      files.push('config.d.ts');
    }
    dropSourceMapLinks(join(folder, 'dist'));
    await pack(exec, folder, { ...manifest, files }, `${basename(folder)}.tgz`);
  }
}

/** @param {string} folder */
function dropSourceMapLinks(folder) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  for (const name of names.filter(each => each.endsWith('.js'))) {
    const file = join(folder, name);
    const code = fs.readFileSync(file, 'utf8');
    fs.writeFileSync(file, code.replace(/^\/\/# sourceMappingURL=.*\n?/m, ''));
  }
}

/**
 * @param {Exec} exec
 * @param {string} bundle
 * @param {string} folder
 */
async function packCli(exec, bundle, folder) {
  const manifest = packedCliManifest(manifestIn(join(root, 'packages/cli')));
  const program = join(folder, 'dist', basename(bundle));
  fs.mkdirSync(dirname(program), { recursive: true });
  fs.writeFileSync(program, `#!/usr/bin/env node\n${fs.readFileSync(bundle)}`, {
    mode: 0o755,
  });
  await pack(exec, folder, manifest, 'clusterreg.tgz');
  fs.copyFileSync(program, join(OUTPUT, basename(program)));

  // npm cannot install one workspace of a repository, so the CLI gets one of its own.
  const repository = join(OUTPUT, '../clusterreg.git');
  /** @param {string[]} args */
  const git = (...args) =>
    exec('git', args, {
      cwd: folder,
      // Without the user's settings, which may sign commits or ignore dist.
      env: { PATH: toolEnvironment().PATH, GIT_CONFIG_NOSYSTEM: '1' },
    });
  await git('init', '--initial-branch=main');
  await git('add', '.');
  await git(
    ...['-c', 'user.name=clusterreg', '-c', 'user.email='],
    ...['commit', `--message=clusterreg ${manifest.version}`],
  );
  await git('tag', `v${manifest.version}`);
  fs.rmSync(repository, { recursive: true, force: true });
  await git('clone', '--bare', '.', repository);
  await git('-C', repository, 'remote', 'remove', 'origin');
}

/** @returns {Promise<string>} the folder that holds the packages */
export async function ensurePacked() {
  const bundle = await ensureCliBundle();
  const plugins = listWorkspaces().filter(
    ({ folder }) => dirname(folder) === join(root, 'plugins'),
  );
  await ensure({
    id: 'pack',
    title: 'Packing',
    key: fingerprint([
      bundle,
      ...plugins.map(({ folder }) => folder),
      ...[...SHIPPED, 'scripts/packing', 'yarn.lock'].map(p => join(root, p)),
    ]),
    output: join(OUTPUT, 'clusterreg.tgz'),
    async work(exec) {
      const stage = fs.mkdtempSync(join(tmpdir(), 'cluster-registration-'));
      try {
        fs.rmSync(OUTPUT, { recursive: true, force: true });
        for (const path of SHIPPED) {
          fs.cpSync(join(root, path), join(OUTPUT, path), { recursive: true });
        }
        await packPlugins(exec, plugins, stage);
        await packCli(exec, bundle, join(stage, 'cli'));
      } finally {
        fs.rmSync(stage, { recursive: true, force: true });
      }
    },
  });
  return OUTPUT;
}
