const { default: Sequencer } = require('@jest/test-sequencer');
const { readFileSync } = require('node:fs');

// From the longest suites down. Those with `testHosts` run once for each Git host.
const SIGNS = [
  /borrowSandbox[^]*testHosts/,
  /testHosts|(borrow|start)Sandbox/,
  /(use|borrow|start)(Kubernetes|Admission)/,
  /(?:)/,
];

/**
 * Jest starts the longest suites first, but in a fresh clone it can only go by
 * their size, and ends up waiting for a small file that drives real servers.
 */
module.exports = class ServersFirst extends Sequencer {
  /** @type {Sequencer['sort']} */
  sort = async tests => {
    const sorted = await super.sort(tests);
    if (sorted.every(({ duration }) => duration !== undefined)) {
      return sorted;
    }
    return sorted
      .map(test => {
        const source = readFileSync(test.path, 'utf8');
        return { test, rank: SIGNS.findIndex(sign => sign.test(source)) };
      })
      .sort((a, b) => a.rank - b.rank)
      .map(({ test }) => test);
  };
};
