// Lets `require` load our packages' TypeScript, for the portal and for Playwright.
// Backstage's hook also starts a thread for ES modules, which every import then
// waits for, and Playwright's Babel takes ten seconds for a first run.
const { transformSync } = require('@swc/core');
const { readFileSync } = require('node:fs');
const { join, relative } = require('node:path');

const ROOT = join(__dirname, '../..');
const SOURCE = /^(packages|plugins)\/[^/]+\/src\//;

const others = require.extensions['.ts'] ?? require.extensions['.js'];

require.extensions['.ts'] = (module, filename) => {
  if (!SOURCE.test(relative(ROOT, filename))) {
    return others(module, filename);
  }
  const { code } = transformSync(readFileSync(filename, 'utf8'), {
    filename,
    swcrc: false,
    module: { type: 'commonjs' },
    jsc: { target: 'es2023', parser: { syntax: 'typescript' } },
  });
  // @ts-expect-error: Node's types leave it out.
  return module._compile(code, filename);
};
