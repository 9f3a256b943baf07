import * as fs from 'node:fs';
import { join } from 'node:path';
import { node, prefix, python, root, tools, which } from '../lib/paths.mjs';
import { Problem } from '../lib/Problem.mjs';
import { ensure } from '../lib/step.mjs';
import { installWithRattler } from './rattler.mjs';

/**
 * The package specs in an environment.yml. No YAML parser is installed yet.
 *
 * @param {string} text
 * @returns {string[]}
 */
export function condaSpecs(text) {
  const lines = text
    .split('\n')
    .map(line => line.replace(/#.*/, '').trimEnd())
    .filter(Boolean);
  const start = lines.indexOf('dependencies:');
  if (start < 0) {
    throw new Problem("environment.yml has no 'dependencies:' list.");
  }
  const rest = lines.slice(start + 1);
  const end = rest.findIndex(line => /^\w/.test(line));
  return (end < 0 ? rest : rest.slice(0, end)).map(line => {
    const spec = line.match(/^\s*- ([\w.=<>,*-]+)$/)?.[1];
    if (!spec) {
      throw new Problem(
        `environment.yml: expected '- name' or '- name=version', found '${line.trim()}'.`,
      );
    }
    return spec;
  });
}

/** Installs what environment.yml lists into .tools/env, or updates it in place. */
export async function ensurePrograms() {
  const specs = condaSpecs(
    fs.readFileSync(join(root, 'environment.yml'), 'utf8'),
  );
  discardIfMoved();
  await ensure({
    id: 'programs',
    title: 'Installing Node, Gitea, Kubernetes and Argo CD',
    key: specs.join(' '),
    output: node,
    async work(exec) {
      const exists = fs.existsSync(join(prefix, 'conda-meta/history'));
      const conda = ['micromamba', 'mamba', 'conda'].map(which).find(Boolean);
      if (!conda) {
        await installWithRattler(specs, exec);
        return;
      }
      if (!exists) {
        // Conda tools refuse the remains of an interrupted first attempt.
        fs.rmSync(prefix, { recursive: true, force: true });
      }
      await exec(
        conda,
        [
          exists ? 'install' : 'create',
          ...['--yes', '--prefix', prefix],
          ...['--override-channels', '--channel', 'conda-forge'],
          ...specs,
        ],
        { env: process.env },
      );
    },
  });
}

export async function ensureKcl() {
  const requirements = join(root, 'requirements.txt');
  await ensure({
    id: 'kcl',
    title: 'Installing the KCL runtime',
    key: `${fs.realpathSync(python)}\n${fs.readFileSync(requirements)}`,
    output: python,
    // -I keeps packages in the user's home from counting as installed.
    work: exec =>
      exec(python, ['-I', '-m', 'pip', 'install', '-r', requirements]),
  });
}

/** Conda writes its own location into programs, so they do not survive a move. */
function discardIfMoved() {
  fs.mkdirSync(tools, { recursive: true });
  const record = join(tools, 'location');
  const here = fs.realpathSync(tools);
  const before = fs.existsSync(record) && fs.readFileSync(record, 'utf8');
  if (before === here) {
    return;
  }
  if (before) {
    console.error(`The checkout has moved, so ${tools} is set up anew.`);
    for (const name of fs.readdirSync(tools)) {
      fs.rmSync(join(tools, name), { recursive: true });
    }
  }
  fs.writeFileSync(record, here);
}
