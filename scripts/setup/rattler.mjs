import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { prefix, root, tools, which } from '../lib/paths.mjs';
import { Problem } from '../lib/Problem.mjs';
import { ask } from '../lib/run.mjs';

const RATTLER = 'py-rattler>=0.22,<0.31';
const NEEDS =
  'Installing the servers needs micromamba, mamba or conda on PATH, or else Python 3.10 or later with pip or venv.';

/**
 * Installs conda packages on a machine that has Python but no conda tool.
 *
 * @param {string[]} specs
 * @param {import('../lib/step.mjs').Exec} exec
 */
export async function installWithRattler(specs, exec) {
  const python = which('python3');
  if (!python) {
    throw new Problem(`${NEEDS} None of them is on PATH.`);
  }
  /** @param {string} code */
  const accepts = code => ask(python, ['-c', code]) !== undefined;
  if (!accepts('import sys; sys.exit(sys.version_info < (3, 10))')) {
    const version = ask(python, ['--version']) ?? 'not working';
    throw new Problem(`${NEEDS} ${python} is ${version}.`);
  }

  const folder = join(tools, 'rattler');
  const library = join(folder, 'library');
  const options = { env: process.env };
  rmSync(folder, { recursive: true, force: true });

  let pythonWithPip = python;
  if (!accepts('import pip')) {
    if (!accepts('import venv, ensurepip')) {
      throw new Problem(
        `${NEEDS} ${python} has neither. On Debian and Ubuntu, install python3-venv.`,
      );
    }
    await exec(python, ['-m', 'venv', join(folder, 'venv')], options);
    pythonWithPip = join(folder, 'venv/bin/python');
  }
  await exec(
    pythonWithPip,
    [
      '-m',
      'pip',
      'install',
      '--only-binary=:all:',
      '--target',
      library,
      RATTLER,
    ],
    options,
  );
  await exec(
    python,
    [join(root, 'scripts/setup/install_with_rattler.py'), prefix, ...specs],
    { env: { ...process.env, PYTHONPATH: library } },
  );
}
