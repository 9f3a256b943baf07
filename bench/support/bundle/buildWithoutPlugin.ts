import { execFile } from 'node:child_process';
import {
  cpSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { placeholders } from '../../../scripts/setup/bundles.mjs';
import type { OnStop } from '../../Benchmark';

const ROOT = join(__dirname, '../../..');

/** Builds a copy of packages/app that lacks our plugin, and resolves to its `dist`. */
export async function buildWithoutPlugin(onStop: OnStop): Promise<string> {
  // Inside the checkout, to find the same node_modules.
  const folder = mkdtempSync(join(ROOT, '.tools/app-'));
  onStop(() => rmSync(folder, { recursive: true }));
  cpSync(join(ROOT, 'packages/app'), folder, {
    recursive: true,
    filter: path => path !== join(ROOT, 'packages/app/dist'),
  });
  const entry = join(folder, 'src/index.tsx');
  writeFileSync(
    entry,
    readFileSync(entry, 'utf8').replace(
      /^.*clusterRegistrationPlugin.*$/gm,
      '',
    ),
  );

  const config = join(ROOT, 'app-config.yaml');
  await promisify(execFile)(
    'backstage-cli',
    ['package', 'build', '--config', config],
    {
      cwd: folder,
      env: {
        ...process.env,
        ...placeholders(readFileSync(config, 'utf8')),
        NODE_ENV: 'production',
      },
    },
  );
  return join(folder, 'dist');
}
