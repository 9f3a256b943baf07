const createConfig = require('@backstage/cli/config/eslint-factory');
const { join } = require('node:path');
const layerRules = require('./scripts/lint/layerRules');

/**
 * Backstage's rules for a package, plus the direction of our own imports.
 *
 * @param {string} directory
 * @param {string[]} mayImport the workspace packages it may import, by the end of their names
 * @param {object} [options] its `layers`, and options for Backstage's factory
 */
module.exports = function packageConfig(directory, mayImport, options = {}) {
  const { layers = {}, ...extra } = options;
  return {
    ...createConfig(directory, {
      ...extra,
      overrides: [layerRules(join(directory, 'src'), layers)],
      restrictedImportPatterns: [
        '@cluster-registration/*',
        ...mayImport.map(name => `!@cluster-registration/*${name}`),
        ...(extra.restrictedImportPatterns ?? []),
      ],
    }),
    root: true,
  };
};
