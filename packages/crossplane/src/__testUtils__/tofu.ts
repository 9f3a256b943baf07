import { spawnSync } from 'node:child_process';
import {
  globSync,
  mkdirSync,
  mkdtempSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { REPOSITORY_DIR } from '../paths';

const TOOLS = join(REPOSITORY_DIR, '.tools/env');

// Each run is short, and starts the provider several times, on a socket of its own.
const QUICK = { GOGC: '800', GOMAXPROCS: '1', TF_DISABLE_PLUGIN_TLS: '1' };

/** Gives a function that lays a Workspace out as provider-opentofu does, and runs tofu there offline. */
export function useTofu() {
  const home = mkdtempSync(join(tmpdir(), 'tofu-'));
  afterAll(() => rmSync(home, { recursive: true, force: true }));

  // conda-forge files the provider under another address than the module names.
  const plugins = join(home, 'plugins');
  const installed = join(
    TOOLS,
    'plugins/registry.terraform.io/hashicorp/rancher2',
  );
  for (const platform of globSync('*/*', { cwd: installed })) {
    const link = join(
      plugins,
      'registry.opentofu.org/rancher/rancher2',
      platform,
    );
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(installed, platform), link);
  }

  return ({ spec: { forProvider } }, files = {}) => {
    const cwd = mkdtempSync(join(home, 'workspace-'));
    for (const [name, content] of Object.entries({
      'main.tf': forProvider.module,
      'terraform.tfvars.json': JSON.stringify(forProvider.varmap),
      ...files,
    })) {
      writeFileSync(join(cwd, name), content);
    }
    const tofu = (...args) => {
      const { status, stdout, stderr, error } = spawnSync(
        join(TOOLS, 'bin/tofu'),
        [...args, '-no-color'],
        {
          cwd,
          env: { ...QUICK, HOME: home },
          encoding: 'utf8',
          maxBuffer: 2 ** 26,
        },
      );
      if (status !== 0) throw error ?? new Error(stderr + stdout);
      return stdout;
    };
    tofu('init', '-backend=false', `-plugin-dir=${plugins}`);
    return tofu;
  };
}
