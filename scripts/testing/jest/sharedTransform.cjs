// @ts-expect-error: Backstage ships no types for it.
const backstage = require('@backstage/cli/config/jestSwcTransform');

/**
 * Backstage's transform, with one cache for all of our packages instead of one each.
 *
 * @param {object} settings
 */
exports.createTransformer = settings => {
  const transformer = backstage.createTransformer(settings);
  return {
    ...transformer,
    /** @type {(source: string, filename: string, options: object) => string} */
    getCacheKey: (source, filename, options) =>
      transformer.getCacheKey(source, filename, {
        ...options,
        config: { rootDir: '/' },
        configString: '',
      }),
  };
};
