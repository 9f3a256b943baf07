import { expect, it } from '@jest/globals';
import { withDependencies } from './workspaces.mjs';

it('follows dependencies through other workspaces, and through cycles', () => {
  const workspaces = [
    { name: 'app', folder: '/app', dependencies: { ui: '*', react: '*' } },
    { name: 'ui', folder: '/ui', dependencies: { core: '*' } },
    { name: 'core', folder: '/core', dependencies: { ui: '*' } },
    { name: 'cli', folder: '/cli', dependencies: { core: '*' } },
  ];
  expect(withDependencies('/app', workspaces)).toEqual([
    '/app',
    '/core',
    '/ui',
  ]);
});
