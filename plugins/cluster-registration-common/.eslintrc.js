module.exports = require('../../eslint.package')(__dirname, [], {
  layers: {
    '.': [['engine'], ['api'], ['kinds']],
    engine: [
      ['findings', 'manifest', 'schema'],
      ['components', 'edit', 'kustomize', 'transformed', 'watch'],
      ['profile'],
      ['access', 'claims', 'status', 'fleet'],
      ['flows', 'doctor', 'drafting'],
    ],
  },
  // The core runs in browsers too, and does no I/O.
  restrictedImportPatterns: ['node:*'],
  restrictedSrcImports: require('node:module').builtinModules,
});
