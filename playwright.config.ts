import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  outputDir: '.test-results/playwright',
  // Each has a sandbox of its own, as some tests take its servers down.
  workers: 2,
  projects: [
    // Two backends on PostgreSQL. It mostly waits, so it runs first, beside the others.
    { name: 'replicas', testDir: 'e2e/replicas', workers: 1 },
    // These need another sandbox, and one start of it is enough.
    { name: 'apis', testDir: 'e2e/apis', workers: 1 },
    { name: 'clusters', testIgnore: ['e2e/apis/**', 'e2e/replicas/**'] },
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
      // Without a graphics card, emulating one is slower than doing without.
      args: ['--disable-quic', '--disable-gpu'],
    },
  },
});
