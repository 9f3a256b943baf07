import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = join(fileURLToPath(import.meta.url), '../../..');
export const tools = join(root, '.tools');
export const prefix = join(tools, 'env');

/** The Node from environment.yml, as opposed to the one running this script. */
export const node = join(prefix, 'bin/node');
export const python = join(prefix, 'bin/python');

/** TypeScript 7, which is several times as fast. ESLint and API Extractor need the API of `typescript`, version 5. */
export const tsc = join(root, 'node_modules/typescript-native/bin/tsc');

/** Arguments that let Node run TypeScript. */
export const typescriptHook = [
  '--require',
  join(root, 'node_modules/@backstage/cli/config/nodeTransform.cjs'),
];

/** Where the user typed the command: npm runs scripts in the root. */
export const callerDirectory = process.env.INIT_CWD ?? process.cwd();

/**
 * The environment in which our own programs and packages come first.
 *
 * @param {NodeJS.ProcessEnv} [extra]
 * @returns {NodeJS.ProcessEnv}
 */
export function toolEnvironment(extra = {}) {
  const folders = [join(prefix, 'bin'), join(root, 'node_modules/.bin')];
  const PATH = [...folders, process.env.PATH].join(delimiter);
  return { ...process.env, PATH, ...extra };
}

/**
 * @param {string} program
 * @returns {string | undefined} its place on the user's PATH
 */
export function which(program) {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map(folder => join(folder, program))
    .find(isProgram);
}

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
