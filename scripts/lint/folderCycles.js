const fs = require('node:fs');
const { dirname, join, sep } = require('node:path');
const { preProcessFile } = require('typescript');

/** @typedef {{ importer: string, imported: string }} Import */
/** @typedef {Import & { from: string, to: string }} Edge */

/**
 * The relative imports of the source, those of types included, without extensions.
 *
 * @param {string} source
 * @returns {Import[]}
 */
function importsIn(source) {
  return fs
    .readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter(file => /\.tsx?$/.test(file) && !/\.test\.|__\w+__/.test(file))
    .flatMap(importer =>
      preProcessFile(fs.readFileSync(join(source, importer), 'utf8'))
        .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
        .map(({ fileName }) => ({
          importer,
          imported: join(dirname(importer), fileName),
        })),
    );
}

/**
 * Lifts an import to the two neighbours, files or folders, that hold its ends.
 *
 * @param {Import} link
 * @returns {Edge}
 */
function betweenNeighbours(link) {
  const from = link.importer.replace(/\.tsx?$/, '').split(sep);
  const to = link.imported.split(sep);
  const depth = from.findIndex((segment, at) => segment !== to[at]) + 1;
  return {
    ...link,
    from: from.slice(0, depth).join(sep),
    to: to.slice(0, depth).join(sep),
  };
}

/**
 * The imports that lie on a cycle through a folder, at any depth, each with its shortest cycle.
 *
 * @param {string} source a package's `src`
 * @returns {(Import & { cycle: string[] })[]}
 */
module.exports = function folderCycles(source) {
  const edges = importsIn(source).map(betweenNeighbours);
  /** @type {Map<string, Set<string>>} */
  const successors = new Map();
  for (const { from, to } of edges) {
    successors.set(from, (successors.get(from) ?? new Set()).add(to));
  }
  return edges.flatMap(({ importer, imported, from, to }) => {
    // A map is iterated in the order of insertion, which makes this a breadth-first search.
    const routes = new Map([[to, [from, to]]]);
    for (const [node, route] of routes) {
      for (const next of successors.get(node) ?? []) {
        routes.set(next, routes.get(next) ?? [...route, next]);
      }
    }
    const cycle = routes.get(from);
    // Only a folder exists under a name without an extension.
    return cycle?.some(node => fs.existsSync(join(source, node)))
      ? [{ importer, imported, cycle }]
      : [];
  });
};
