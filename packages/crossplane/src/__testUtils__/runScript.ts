import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_DIR, REPOSITORY_DIR } from '../paths';

export function runScript(name, ...args) {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [
      '-r',
      '@backstage/cli/config/nodeTransform.cjs',
      join(PACKAGE_DIR, `src/bin/${name}.ts`),
      ...args,
    ],
    { cwd: REPOSITORY_DIR, encoding: 'utf8' },
  );
  return { status, stdout, stderr };
}
