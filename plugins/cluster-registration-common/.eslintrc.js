module.exports = require('../../eslint.package')(__dirname, [], {
  // The core runs in browsers too, and does no I/O.
  restrictedImportPatterns: ['node:*'],
  restrictedSrcImports: require('node:module').builtinModules,
});
