import {
  type ArgoCd,
  type Sandbox,
  startSandbox,
} from '@cluster-registration/sandbox';
import { join } from 'node:path';
import { test as base } from '../support/fixtures';

/** One sandbox for all these tests, with a real Argo CD and the shipped admission policies. Mend what you break. */
export const test = base.extend<{ argoCd: ArgoCd }, { sandbox: Sandbox }>({
  sandbox: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use, { workerIndex }) => {
      const sandbox = await startSandbox({
        directory: join(
          __dirname,
          `../../.test-results/sandbox-${workerIndex}`,
        ),
        argoCd: true,
        kubeconfigDelayMs: 500,
      });
      await use(sandbox);
      await sandbox.stop();
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  argoCd: ({ sandbox }, use) => use(sandbox.argoCd!),
});

export { expect } from '@playwright/test';
