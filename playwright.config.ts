import { defineConfig } from '@playwright/test';
import './scripts/lib/requireSource.cjs';

export default defineConfig({
  testDir: 'e2e',
  outputDir: '.test-results/playwright',
  // Each has a sandbox of its own, as some tests take its servers down. Tests
  // often wait, so two workers would leave two cores partly idle.
  workers: 4,
  fullyParallel: true,
  // Each project starts workers, and so sandboxes, of its own.
  projects: [
    // The longest comes first, so that both of its workers start at once.
    {
      name: 'clusters',
      testMatch: ['e2e/*.test.ts', 'e2e/docs/portal.test.ts'],
      // A third sandbox would cost more to start and warm up than it saves.
      workers: 2,
    },
    // Two backends on PostgreSQL. The soak must come last.
    { name: 'replicas', testDir: 'e2e/replicas', workers: 1 },
    // A real Argo CD, and a workload cluster.
    { name: 'argocd', testDir: 'e2e/argocd', workers: 1 },
    { name: 'apis', testDir: 'e2e/apis', workers: 1 },
    // These need no sandbox.
    {
      name: 'docs',
      testDir: 'e2e/docs',
      testIgnore: 'portal.test.ts',
      workers: 1,
    },
  ],
  forbidOnly: Boolean(process.env.CI),
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1440, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: process.env.CHROMIUM_PATH,
      args: [
        '--disable-quic',
        // Without a graphics card, emulating one is slower than doing without.
        '--disable-gpu',
        // A context's tabs then share the app's compiled code.
        '--process-per-site',
      ],
    },
  },
});
