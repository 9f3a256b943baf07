const createConfig = require('@backstage/cli/config/eslint-factory');

/**
 * Backstage's rules for a package, plus the direction of our own imports.
 *
 * @param {string} directory
 * @param {string[]} mayImport the workspace packages it may import, by the end of their names
 * @param {object} [extra] options for Backstage's factory
 */
module.exports = function packageConfig(directory, mayImport, extra = {}) {
  return {
    ...createConfig(directory, {
      ...extra,
      restrictedImportPatterns: [
        '@cluster-registration/*',
        ...mayImport.map(name => `!@cluster-registration/*${name}`),
        ...(extra.restrictedImportPatterns ?? []),
      ],
    }),
    root: true,
  };
};
