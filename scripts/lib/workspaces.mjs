import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root } from './paths.mjs';

/**
 * @typedef {object} PackageJson
 * @property {string} name
 * @property {string[]} [workspaces]
 * @property {Record<string, string>} [scripts]
 * @property {Record<string, string>} [exports]
 * @property {Record<string, string>} [dependencies]
 *
 * @typedef {PackageJson & { folder: string }} Workspace
 */

/**
 * @param {string} folder
 * @returns {Workspace}
 */
function readPackage(folder) {
  const text = readFileSync(join(folder, 'package.json'), 'utf8');
  return { ...JSON.parse(text), folder };
}

/** @returns {Workspace[]} */
export function listWorkspaces() {
  return (readPackage(root).workspaces ?? [])
    .map(pattern => join(root, dirname(pattern)))
    .flatMap(parent => readdirSync(parent).map(name => join(parent, name)))
    .filter(folder => existsSync(join(folder, 'package.json')))
    .map(readPackage);
}

/**
 * A workspace's folder, and those of all the workspaces that go into it.
 *
 * @param {string} folder
 * @param {Workspace[]} workspaces
 * @returns {string[]}
 */
export function withDependencies(folder, workspaces) {
  const found = new Set(workspaces.filter(each => each.folder === folder));
  // Iterating a Set also visits what is added on the way.
  for (const { dependencies = {} } of found) {
    workspaces
      .filter(each => each.name in dependencies)
      .forEach(each => found.add(each));
  }
  return [...found].map(each => each.folder).sort();
}
