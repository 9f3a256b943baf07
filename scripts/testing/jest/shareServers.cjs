const { fork } = require('node:child_process');
const { once } = require('node:events');
const { mkdtempSync, rmSync } = require('node:fs');
const { createServer } = require('node:net');
const { tmpdir } = require('node:os');
const { join } = require('node:path');

const LENDER = join(__dirname, '../../../packages/sandbox/src/bin/lend.ts');
const TYPESCRIPT = require.resolve('@backstage/cli/config/nodeTransform.cjs');

/**
 * Jest's global set-up: opens the socket on which suites borrow a Kubernetes API
 * server. The lender starts with the first call, and stops its servers when Jest ends.
 */
module.exports = async function shareServers() {
  // In watch mode this is called for each run.
  if (process.env.SANDBOX_LENDER) {
    return;
  }
  const folder = mkdtempSync(join(tmpdir(), 'sandbox-lender-'));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  process.env.SANDBOX_LENDER = join(folder, 'socket');

  /** @type {import('node:child_process').ChildProcess | undefined} */
  let lender;
  const server = createServer({ pauseOnConnect: true }, borrower => {
    if (!lender?.connected) {
      lender = fork(LENDER, { execArgv: ['--require', TYPESCRIPT] });
      lender.unref();
      lender.channel?.unref();
    }
    lender.send('borrower', borrower);
  });
  await once(server.listen(process.env.SANDBOX_LENDER).unref(), 'listening');
};
