const backstage = require('@backstage/cli/config/jest');

/** Large parts of node_modules that are CommonJS already. Backstage's own list is shorter. */
const COMMON_JS = [
  String.raw`/node_modules/.*(\.cjs(\.js)?$|/(cjs|commonjs)/)`,
  '/node_modules/(@material-ui|ajv|core-js|esprima|graphql|jest-[^/]*|jsdom|knex|lodash|react|react-dom|typescript)/',
];

/** These need a DOM. */
const FRONTEND = /\/(plugins\/cluster-registration|packages\/app)\/src$/;

const SHARED_TRANSFORM =
  require.resolve('./scripts/testing/jest/sharedTransform.cjs');

module.exports = async () => {
  const config = await backstage;
  return {
    ...config,
    globalSetup: require.resolve('./scripts/testing/jest/shareServers.cjs'),
    testSequencer: require.resolve('./scripts/testing/jest/ServersFirst.cjs'),
    projects: config.projects.map(project => ({
      ...project,
      testEnvironment: FRONTEND.test(project.rootDir)
        ? project.testEnvironment
        : require.resolve('./scripts/testing/jest/WorkerEnvironment.cjs'),
      runtime: require.resolve('./scripts/testing/jest/QuickRuntime.cjs'),
      transform: Object.fromEntries(
        Object.entries(project.transform).map(([files, transform]) => [
          files,
          // Only SWC's entries have settings.
          Array.isArray(transform)
            ? [SHARED_TRANSFORM, transform[1]]
            : transform,
        ]),
      ),
      transformIgnorePatterns: COMMON_JS,
    })),
  };
};
