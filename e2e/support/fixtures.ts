import { type Sandbox, startSandbox } from '@cluster-registration/sandbox';
import { type Locator, type Page, test as base } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { stringify } from 'yaml';
import { leave } from './navigate';

const root = join(__dirname, '../..');
// Going through npm would cost a second a call.
const CLI_BUNDLE = join(root, 'packages/cli/dist/clusterreg.cjs');

type CliRun = { code: number; stdout: string; stderr: string };

type Fixtures = {
  /**
   * True gives each test a browser context that has never loaded the app. Use it
   * where a test changes the clock or the session, or needs `context`.
   */
  freshBrowser: boolean;
  /** Each open pull request slows Gitea down for all later tests. */
  closesItsPullRequests: void;
  /** Runs clusterreg with the CI token. */
  cli(args: string[], env?: Record<string, string>): Promise<CliRun>;
  /** Writes a registration of the payments team, and returns its path. */
  manifestFile(name: string, spec?: object, metadata?: object): string;
  /** With SCREENSHOTS set, keeps a picture of the page, or of a part, in .test-results/screenshots. */
  capture(name: string, part?: Locator): Promise<void>;
};

/** Without a graphics card every frame costs, and a click waits for what moves. */
function stopAnimations(): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    '*, ::before, ::after { animation-duration: 0s !important; transition-duration: 0s !important }',
  );
  document.adoptedStyleSheets = [sheet];
}

/** This worker's tests take turns in one tab, as loading the app costs more than most of them. A failure ends the worker. */
let sharedPage: Page | undefined;

export const test = base.extend<Fixtures, { sandbox: Sandbox }>({
  sandbox: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use, { workerIndex }) => {
      const sandbox = await startSandbox({
        directory: join(root, `.test-results/sandbox-${workerIndex}`),
      });
      await use(sandbox);
      await sandbox.stop();
    },
    { scope: 'worker', timeout: 600_000 },
  ],

  closesItsPullRequests: [
    async ({ sandbox: { gitea, state } }, use) => {
      const { repo } = state.gitea;
      const open = async () =>
        (await gitea.client.listPullTitles(repo)).map(({ number }) => number);
      const before = await open();
      await use();
      for (const number of await open()) {
        if (!before.includes(number)) {
          await gitea.client.closePullRequest(repo, number);
        }
      }
    },
    { auto: true },
  ],

  freshBrowser: [false, { option: true }],

  context: async ({ context }, use) => {
    await context.addInitScript(stopAnimations);
    await use(context);
  },

  page: async ({ browser, context, freshBrowser, viewport }, use) => {
    if (freshBrowser) {
      await use(await context.newPage());
      return;
    }
    if (!sharedPage) {
      sharedPage = await browser.newPage();
      await sharedPage.addInitScript(stopAnimations);
    }
    await use(sharedPage);
    await sharedPage.unrouteAll({ behavior: 'ignoreErrors' });
    await sharedPage.emulateMedia({ colorScheme: 'light' });
    await sharedPage.setViewportSize(viewport!);
    await leave(sharedPage);
  },

  baseURL: ({ sandbox }, use) => use(sandbox.state.portalUrl),

  cli: ({ sandbox: { state } }, use) =>
    use(async (args, env) => {
      const child = spawn(process.execPath, [CLI_BUNDLE, ...args], {
        cwd: root,
        env: {
          ...process.env,
          BACKSTAGE_URL: state.portalUrl,
          BACKSTAGE_TOKEN: state.ciToken,
          ...env,
        },
      });
      const [stdout, stderr, [code]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, 'close'),
      ]);
      return { code, stdout, stderr };
    }),

  // eslint-disable-next-line no-empty-pattern
  manifestFile: ({}, use, testInfo) => {
    let count = 0;
    return use((name, spec = {}, metadata = {}) => {
      const path = testInfo.outputPath(`manifest-${++count}.yaml`);
      const annotations = { 'backstage.io/owner': 'group:default/payments' };
      const manifest = {
        apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
        kind: 'ClusterRegistration',
        metadata: {
          name,
          namespace: 'team-payments',
          annotations,
          ...metadata,
        },
        spec,
      };
      writeFileSync(path, stringify(manifest, { version: '1.1' }));
      return path;
    });
  },

  capture: ({ page }, use) =>
    use(async (name, part) => {
      if (!process.env.SCREENSHOTS) {
        return;
      }
      const path = join(root, `.test-results/screenshots/${name}.png`);
      if (part) {
        await part.screenshot({ path });
      } else {
        await page.evaluate('window.scrollTo(0, 0)');
        await page.screenshot({ path, fullPage: true, animations: 'disabled' });
      }
    }),
});

export { expect } from '@playwright/test';
