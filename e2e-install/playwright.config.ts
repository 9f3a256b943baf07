import { defineConfig } from '@playwright/test';
import base from '../playwright.config';

/** `<release>-<frontend system>`, and `cli`. The command passes them on. */
const chosen = process.env.INSTALL_TESTS!.split(' ');

export default defineConfig({
  outputDir: '../.test-results/install',
  // Each builds a whole Backstage.
  workers: 1,
  projects: chosen.map(name => ({
    name,
    testMatch: name === 'cli' ? 'cli.test.ts' : 'journey.test.ts',
  })),
  reporter: 'list',
  timeout: base.timeout,
  expect: base.expect,
  use: {
    ...base.use,
    launchOptions: {
      ...base.use?.launchOptions,
      // Widgets of the stock app call other sites.
      args: [
        '--disable-quic',
        '--no-proxy-server',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
      ],
    },
  },
});
