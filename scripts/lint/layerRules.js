const { existsSync } = require('node:fs');
const { join } = require('node:path');
const folderCycles = require('./folderCycles');

const EXTENSIONS = ['.ts', '.tsx'];

/**
 * @param {string} parent
 * @param {string[][]} layers its folders, the lowest layer first
 */
function upwardZones(parent, layers) {
  const paths = layers.map(layer => layer.map(name => join(parent, name)));
  const missing = paths.flat().find(path => !existsSync(path));
  if (missing) {
    throw new Error(`A layer names ${missing}, which is no folder.`);
  }
  return paths.slice(0, -1).map((target, at) => ({
    target,
    from: paths.slice(at + 1).flat(),
    message: 'It is in a higher layer: see docs/architecture.md.',
  }));
}

/**
 * An ESLint override that refuses an import from a higher layer, and one that closes a cycle of folders.
 *
 * @param {string} source a package's `src`
 * @param {Record<string, string[][]>} layers by the folder that holds them
 */
module.exports = function layerRules(source, layers) {
  const upward = Object.entries(layers).flatMap(([folder, inside]) =>
    upwardZones(join(source, folder), inside),
  );
  const cyclic = folderCycles(source).map(({ importer, imported, cycle }) => ({
    target: importer,
    from: ['', ...EXTENSIONS].map(extension => imported + extension),
    message: `It makes a cycle: ${cycle.join(' → ')}.`,
  }));
  const zones = [...upward, ...cyclic];
  return {
    files: ['src/**'],
    excludedFiles: ['*.test.*', '**/__testUtils__/**'],
    settings: { 'import/resolver': { node: { extensions: EXTENSIONS } } },
    rules: {
      // The rule takes no empty list.
      'import/no-restricted-paths':
        zones.length > 0 ? ['error', { basePath: source, zones }] : 'off',
    },
  };
};
