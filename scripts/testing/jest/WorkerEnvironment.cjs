const { TestEnvironment: NodeEnvironment } = require('jest-environment-node');
const { ModuleMocker } = require('jest-mock');
const { readFileSync } = require('node:fs');
const { createContext } = require('node:vm');

// Where Jest keeps a file's tests, time-out, retries and coverage.
const JEST_STATE =
  /^(Symbol\((JEST_STATE_SYMBOL|EVENT_HANDLERS|TEST_TIMEOUT_SYMBOL|\w*RETRY\w*)\)|__coverage__)$/;

/**
 * Runs a test file in the worker's own context, as Node runs the product. There
 * QuickRuntime loads each dependency once, and its optimised code lasts.
 */
module.exports = class WorkerEnvironment {
  global = globalThis;
  moduleMocker = new ModuleMocker(globalThis);

  // Jest asks for a context, and writes to it when the file is done.
  #context = createContext();
  #globals = Object.getOwnPropertyDescriptors(globalThis);
  #process = {
    env: { ...process.env },
    exit: process.exit,
    exitCode: process.exitCode,
  };
  #console = console;

  /** @param {ConstructorParameters<typeof NodeEnvironment>} args */
  constructor(...args) {
    // Fake timers in the worker's context would stop Jest's and Node's own.
    if (readFileSync(args[1].testPath, 'utf8').includes('useFakeTimers')) {
      // @ts-expect-error: Jest takes either.
      return new NodeEnvironment(...args);
    }
  }

  getVmContext() {
    return this.#context;
  }

  exportConditions() {
    return ['node', 'node-addons'];
  }

  async setup() {}

  /** Undoes what the file did to the globals and the environment variables. */
  async teardown() {
    for (const key of Reflect.ownKeys(globalThis)) {
      if (JEST_STATE.test(String(key))) {
        Reflect.deleteProperty(globalThis, key);
      }
    }
    Object.defineProperties(globalThis, this.#globals);
    globalThis.console = this.#console;

    const { env, ...others } = this.#process;
    Object.keys(process.env)
      .filter(name => !(name in env))
      .forEach(name => delete process.env[name]);
    Object.assign(process.env, env);
    Object.assign(process, others);
  }
};
