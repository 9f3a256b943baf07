const { Script } = require('node:vm');
/** @type {new (...args: unknown[]) => Record<string, any>} */
// @ts-expect-error: Backstage ships no types for it.
const Runtime = require('@backstage/cli/config/jestCachingModuleLoader');

// Jest reads each global through a proxy, which costs far more than most calls.
// A constant of the same name is found first. Fake timers replace none of these.
const BUILT_INS = new Script(`const {
  Array, BigInt, Boolean, Error, Function, Int32Array, JSON, Map, Math, Number,
  Object, Promise, Proxy, Reflect, RegExp, Set, String, Symbol, TypeError,
  Uint8Array, WeakMap, WeakSet, isFinite, isNaN, parseFloat, parseInt,
} = globalThis;`);

const DEPENDENCY = /\/node_modules\/.*\.c?js$/;

// Both are by file name, and last as long as the worker.
/** @type {Map<string, { code: string, script?: Script }>} */
const compiled = new Map();
/** @type {Map<string, string | undefined>} */
const commonJs = new Map();

/**
 * Each test file still runs every module anew, in a context of its own. What it
 * does not repeat is the compiling.
 */
module.exports = class QuickRuntime extends Runtime {
  /** @param {unknown[]} args */
  constructor(...args) {
    super(...args);
    BUILT_INS.runInContext(this._environment.getVmContext());
  }

  /**
   * A dependency that compiles as it is needs no transform.
   *
   * @param {string} filename
   * @param {object} options
   */
  transformFile(filename, options) {
    if (DEPENDENCY.test(filename) && !commonJs.has(filename)) {
      const code = this.readFile(filename);
      // The transform may have to turn import() into require().
      const isReady = !code.includes('import(') && this.compile(code, filename);
      commonJs.set(filename, isReady ? code : undefined);
    }
    return commonJs.get(filename) ?? super.transformFile(filename, options);
  }

  /**
   * @param {string} code
   * @param {string} filename
   */
  createScriptFromCode(code, filename) {
    const context = this._environment.getVmContext();
    const script = context && this.compile(code, filename);
    // Jest explains a syntax error, or a context that is gone.
    return script
      ? script.runInContext(context)
      : super.createScriptFromCode(code, filename);
  }

  /**
   * @param {string} code
   * @param {string} filename
   * @returns {Script | undefined} nothing if the code is not CommonJS
   */
  compile(code, filename) {
    if (compiled.get(filename)?.code !== code) {
      const parameters = this.constructInjectedModuleParameters();
      const wrapped = `(function (${parameters}) {\n${code}\n})`;
      try {
        const script = new Script(wrapped, { filename, lineOffset: -1 });
        compiled.set(filename, { code, script });
      } catch {
        compiled.set(filename, { code });
      }
    }
    return compiled.get(filename)?.script;
  }
};
