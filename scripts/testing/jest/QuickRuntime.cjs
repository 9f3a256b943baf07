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

// It takes seconds to transform and to run, and does not need a test's timers.
const KUBERNETES_CLIENT = '/node_modules/@kubernetes/client-node/';

// Modules of ours that hold no state which a test could see.
const STATELESS = [
  /\/(cluster-registration-common|packages\/(crossplane|sandbox))\/src\/(?!.*(\.test\.|__testUtils__))/,
  /\/__testUtils__\/(openapi\/checkExchange|github\/description)\.ts$/,
];
const REPLACES_MODULES = /\.(mock|doMock)\(\s*['"]|resetModules|isolateModules/;

// All are by file name, and last as long as the worker.
/** @type {Map<string, { code: string, script?: Script }>} */
const compiled = new Map();
/** @type {Map<string, string | undefined>} */
const commonJs = new Map();
/** @type {Map<string, { exports: unknown, sourceMap: string }>} */
const kept = new Map();

/**
 * Compiles each module once for a worker. In a WorkerEnvironment it also runs
 * dependencies and our stateless modules only once.
 */
module.exports = class QuickRuntime extends Runtime {
  /** @param {unknown[]} args */
  constructor(...args) {
    super(...args);
    this.inWorker = this._environment.global === globalThis;
    const { watch, watchAll, collectCoverage } = this._globalConfig;
    this.keepsModules =
      this.inWorker &&
      !(watch || watchAll || collectCoverage) &&
      !REPLACES_MODULES.test(this.readFile(this._testPath));
    if (this.keepsModules) {
      kept.forEach(({ sourceMap }, filename) =>
        this.getSourceMaps().set(filename, sourceMap),
      );
    }
    if (this.inWorker) {
      // Backstage's test utilities use it.
      Object.assign(globalThis, {
        jest: this._createJestObjectFor(__filename),
      });
    } else {
      BUILT_INS.runInContext(this._environment.getVmContext());
    }
  }

  /**
   * @param {{ exports: unknown, loaded: boolean }} module
   * @param {string} from
   * @param {string} name
   * @param {string} filename
   * @param {{ isInternalModule?: boolean } | undefined} options
   * @param {unknown} registry
   */
  _loadModule(module, from, name, filename, options, registry) {
    const isJests = options?.isInternalModule;
    const nodeLoads = this.inWorker ? '/node_modules/' : KUBERNETES_CLIENT;
    if (!isJests && filename.includes(nodeLoads)) {
      Object.assign(module, { exports: require(filename), loaded: true });
    } else if (this.keepsModules && kept.has(filename)) {
      const exports = kept.get(filename)?.exports;
      Object.assign(module, { exports, loaded: true });
    } else {
      super._loadModule(module, from, name, filename, options, registry);
      if (this.keepsModules && STATELESS.some(each => each.test(filename))) {
        const sourceMap = this.getSourceMaps().get(filename);
        kept.set(filename, { exports: module.exports, sourceMap });
      }
    }
  }

  /**
   * Stack traces go without the source maps of dependencies, which are large.
   *
   * @param {string} from
   * @param {string} [to]
   */
  requireInternalModule(from, to) {
    if (to || !from.endsWith('/source-map-support.js')) {
      return super.requireInternalModule(from, to);
    }
    const support = this.inWorker
      ? require(from)
      : super.requireInternalModule(from);
    return {
      install: (/** @type {object} */ options) =>
        support.install({ ...options, overrideRetrieveSourceMap: true }),
    };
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
    if (!script) {
      return super.createScriptFromCode(code, filename);
    }
    return this.inWorker
      ? script.runInThisContext()
      : script.runInContext(context);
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
