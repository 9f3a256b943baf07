/**
 * @typedef {Record<string, string>} Ranges
 * @typedef {{ name: string, version: string, dependencies?: Ranges, peerDependencies?: Ranges, files?: string[], [key: string]: unknown }} Manifest
 */

/** @param {string} name */
const isOurs = name => name.startsWith('@cluster-registration/');

/** @param {string} name */
const isBackstage = name => name.startsWith('@backstage/');

/**
 * A plugin's package.json as an adopter gets it. Two kinds of dependency become optional
 * peers, which no package manager looks up:
 *
 * - Ours are on no registry, where a stranger could take their names.
 * - Backstage's have to be the app's own copies, of whichever release it is on. Yarn
 *   would answer even the widest range with the registry's newest.
 *
 * @param {Manifest} manifest
 * @returns {Manifest}
 */
export function packedManifest(manifest) {
  const { dependencies = {}, peerDependencies, version } = manifest;
  const names = Object.keys(dependencies);
  const ours = names.filter(isOurs);
  const backstage = names.filter(isBackstage);
  /** @type {<T>(keys: string[], value: (key: string) => T) => Record<string, T>} */
  const each = (keys, value) =>
    Object.fromEntries(keys.map(key => [key, value(key)]));
  return {
    ...manifest,
    scripts: undefined,
    devDependencies: undefined,
    publishConfig: undefined,
    dependencies: each(
      names.filter(name => !isOurs(name) && !isBackstage(name)),
      name => dependencies[name],
    ),
    peerDependencies: {
      ...each(backstage, () => '*'),
      ...each(ours, () => version),
      ...peerDependencies,
    },
    peerDependenciesMeta: each([...backstage, ...ours], () => ({
      optional: true,
    })),
  };
}

/**
 * The CLI is one bundled file, so it needs no other package and no install script.
 *
 * @param {Manifest} manifest
 * @returns {Manifest}
 */
export function packedCliManifest(manifest) {
  const { name, version, description, license, bin } = manifest;
  return {
    name,
    version,
    description,
    license,
    bin,
    engines: { node: '>=20' },
  };
}
