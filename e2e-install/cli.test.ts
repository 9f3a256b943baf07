import { expect, test } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../packages/cli/package.json';

const root = join(__dirname, '..');
const SOURCES = {
  'a tarball': join(root, 'dist/cluster-registration/clusterreg.tgz'),
  'a Git URL': `git+file://${join(root, 'dist/clusterreg.git')}`,
};

for (const [title, source] of Object.entries(SOURCES)) {
  for (const where of ['project', 'global']) {
    test(`clusterreg installs from ${title}: ${where}`, () => {
      const folder = join(
        process.env.INSTALL_FOLDER!,
        `cli-${crypto.randomUUID()}`,
      );
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, 'package.json'), '{}');
      const run = (command: string, args: string[], input?: string) =>
        spawnSync(command, args, {
          cwd: folder,
          // The user's own Node and npm, which may be as old as 20.
          env: { HOME: folder, PATH: process.env.USER_PATH },
          encoding: 'utf8',
          input,
        });

      // Offline with an empty cache, so nothing can come from a registry.
      const flags = where === 'global' ? ['--global', '--prefix', folder] : [];
      const install = run('npm', ['install', '--offline', ...flags, source]);
      expect(install.status, install.stderr).toBe(0);

      const bin = where === 'global' ? 'bin' : 'node_modules/.bin';
      const cli = join(folder, bin, 'clusterreg');
      expect(run(cli, ['--version']).stdout.trim()).toBe(version);
      const manifest = readFileSync(
        join(root, 'packages/crossplane/cluster-registration/examples/xr.yaml'),
        'utf8',
      );
      expect(run(cli, ['validate', '-'], manifest).status).toBe(0);
      expect(
        run(cli, ['validate', '-'], manifest.replace('network:', 'netwrok:')),
      ).toMatchObject({
        status: 1,
        stdout: expect.stringContaining('Did you mean "network"?'),
      });
    });
  }
}
