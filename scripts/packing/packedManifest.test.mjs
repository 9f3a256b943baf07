import { expect, test } from '@jest/globals';
import { dirname, join } from 'node:path';
import { readFileSync } from 'node:fs';
import { root } from '../lib/paths.mjs';
import { listWorkspaces } from '../lib/workspaces.mjs';
import { packedManifest } from './packedManifest.mjs';

const plugins = listWorkspaces().filter(
  ({ folder }) => dirname(folder) === join(root, 'plugins'),
);

test.each(plugins)(
  '$name takes neither our packages nor Backstage’s from a registry',
  plugin => {
    const packed = packedManifest(plugin);
    const ours = name => name.startsWith('@cluster-registration/');
    expect(Object.keys(packed.dependencies).filter(ours)).toEqual([]);
    for (const name of Object.keys(plugin.dependencies).filter(ours)) {
      expect(packed.peerDependencies[name]).toBe(plugin.version);
      expect(packed.peerDependenciesMeta[name]).toEqual({ optional: true });
    }
    expect(Object.keys(packed.dependencies).join()).not.toContain(
      '@backstage/',
    );
    expect(JSON.stringify(packed)).not.toContain('workspace:');
  },
);

test.each([
  ['backend', /^(backend|node|common)-/],
  ['app', /^(frontend|common)-/],
])('docs/install.md adds every tarball to packages/%s', (workspace, roles) => {
  const guide = readFileSync(join(root, 'docs/install.md'), 'utf8');
  const [commands] = guide.split(`cd packages/${workspace}\n`)[1].split('cd ');
  const words = commands.split(/\s+/).flatMap(word => {
    const [, start, choices, end] = /^(.*)\{(.*)\}(.*)$/.exec(word) ?? [];
    return choices?.split(',').map(each => start + each + end) ?? word;
  });
  const installed = plugins.filter(each => roles.test(each.backstage.role));
  expect(words.filter(word => word.endsWith('.tgz')).sort()).toEqual(
    installed
      .map(({ folder }) => folder.split('/').at(-1))
      .map(name => `../../vendor/cluster-registration/${name}.tgz`)
      .sort(),
  );
});
