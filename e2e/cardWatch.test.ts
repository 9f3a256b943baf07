import type { Sandbox } from '@cluster-registration/sandbox';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { cardOf, openCard, portalGet, scriptedCluster } from './support/card';
import { expect, test } from './support/fixtures';
import { startGateway } from './support/startGateway';

const NAMES = ['watched-a', 'watched-b'];

test.use({ freshBrowser: true });
// In one worker, so that the clusters are made once.
test.describe.configure({ mode: 'default' });

test.beforeAll(async ({ sandbox }) => {
  await sandbox.simulators.compose.stop();
  await Promise.all(
    NAMES.map(name =>
      scriptedCluster(sandbox, name).create({ ip: '10.9.0.1' }),
    ),
  );
});

test.afterAll(async ({ sandbox }) => {
  await Promise.all(NAMES.map(name => scriptedCluster(sandbox, name).remove()));
  await sandbox.simulators.compose.start();
});

/** By the API server's own count. The backend's watches have the scope of the cluster. */
async function openWatches({ state }: Sandbox): Promise<number> {
  const { stdout } = await promisify(execFile)(
    'kubectl',
    [`--kubeconfig=${state.kubeconfig}`, 'get', '--raw', '/metrics'],
    { maxBuffer: Infinity },
  );
  const gauge =
    /^apiserver_longrunning_requests\{.*resource="clusterregistrations",scope="resource".*verb="WATCH".*\} (\d+)$/m;
  return Number(stdout.match(gauge)?.[1] ?? 0);
}

test('the watch outlives what can happen on the way to the API server', async ({
  page,
  context,
  sandbox,
  capture,
}) => {
  const gateway = await startGateway(context, sandbox.state.portalUrl);
  const cluster = scriptedCluster(sandbox, NAMES[0]);
  const { card, badge } = cardOf(page);
  const lists = () => gateway.seen.filter(query => query.has('limit')).length;
  const nextWatch = () => page.waitForRequest(/watch=true/);
  let address = 0;
  async function expectNextChangeToShow() {
    const ip = `10.9.1.${++address}`;
    await cluster.report({ ip });
    await expect(card.getByText(ip, { exact: true })).toBeVisible();
    await expect(badge).toHaveText('Registered');
  }
  await page.clock.install();

  try {
    await test.step('a gateway that buffers', async () => {
      gateway.mode = 'buffering';
      await Promise.all([nextWatch(), openCard(page, NAMES[0])]);
      await Promise.all([nextWatch(), expectNextChangeToShow()]);
      const lengths = gateway.seen.map(query => query.get('timeoutSeconds'));
      expect(new Set(lengths)).toEqual(new Set([null, '3']));
      gateway.mode = 'open';
    });

    await test.step('a resource version that has expired', async () => {
      const before = lists();
      gateway.rewrite = query => {
        if (query.has('watch')) {
          query.set('resourceVersion', '1');
          gateway.rewrite = undefined;
        }
      };
      await expect.poll(lists).toBeGreaterThan(before);
      await expectNextChangeToShow();
    });

    for (const [step, status, title] of [
      ['S1: the proxy answers 503', 503, 'cannot be reached'],
      ['a token that has expired', 401, 'Credentials rejected'],
    ] as const) {
      await test.step(step, async () => {
        gateway.mode = status;
        gateway.dropConnections();
        await expect(card).toContainText(title);
        await expect(badge).toHaveText('Registered (stale)');
        await expect(card).toContainText(/from \d+ seconds? ago/);
        await capture(`card-stale-${status}`);
        gateway.mode = 'open';
        await page.clock.fastForward(3_000);
        await expectNextChangeToShow();
      });
    }

    await test.step('an API server that falls silent', async () => {
      gateway.mode = 'silent';
      await page.clock.runFor(35_000);
      await expect(badge).toHaveText('Registered (stale)');
      await expect(card).toContainText('No answer came in time');
      gateway.mode = 'open';
      await page.clock.fastForward(20_000);
      await expectNextChangeToShow();
    });

    await test.step('a laptop that wakes up before its network', async () => {
      gateway.mode = 'silent';
      const before = lists();
      // As in a sleep, the clock jumps and no timer falls due.
      const now: number = await page.evaluate('Date.now()');
      await page.clock.setSystemTime(now + 2 * 3_600_000);
      await expect(badge).toHaveText('Registered (stale)');
      await expect(card).toContainText('from 2 hours ago');
      await expect.poll(lists).toBeGreaterThan(before);
      gateway.mode = 'open';
      await page.clock.fastForward(20_000);
      await expectNextChangeToShow();
    });
  } finally {
    gateway.stop();
  }
});

test('ten visible tabs stay current and leave connections free, and closed ones leave no watch', async ({
  context,
  sandbox,
}) => {
  test.slow();
  const open = new Set();
  context.on('request', request => {
    if (/watch=true|after=/.test(request.url())) {
      open.add(request);
    }
  });
  context.on('requestfinished', request => open.delete(request));
  context.on('requestfailed', request => open.delete(request));

  const tabs = [];
  for (let index = 0; index < 10; index++) {
    const page = await context.newPage();
    const { badge } = await openCard(page, NAMES[index % 2]);
    await expect(badge).toHaveText('Registered');
    tabs.push(page);
  }
  for (const page of tabs) {
    expect(await page.evaluate('document.visibilityState')).toBe('visible');
  }
  // A watch and a long poll in each of two tabs.
  await expect.poll(() => open.size).toBe(4);
  expect(await openWatches(sandbox)).toBeGreaterThan(0);

  for (const [index, name] of NAMES.entries()) {
    await scriptedCluster(sandbox, name).report({ ip: `10.9.2.${index}` });
  }
  for (const [index, page] of tabs.entries()) {
    await expect(cardOf(page).card).toContainText(`10.9.2.${index % 2}`);
  }
  expect(open.size).toBeLessThanOrEqual(4);

  await test.step('the last tab gets a watch once the others close', async () => {
    const [first, ...others] = tabs;
    const watching = first.waitForRequest(/watch=true/);
    await Promise.all(others.map(page => page.close()));
    await watching;
    await first.close();
  });
  await expect.poll(() => openWatches(sandbox), { timeout: 30_000 }).toBe(0);
});

test('a real outage marks the card stale, and it recovers without a reload', async ({
  page,
  sandbox,
  capture,
}) => {
  const watching = page.waitForRequest(/watch=true/);
  const { card, badge } = await openCard(page, 'checkout-prod');
  await watching;
  await expect(badge).toHaveText('Registered');
  const { apiServer } = sandbox.kubernetes.servers;
  await apiServer.stop();
  try {
    await expect(badge).toHaveText('Registered (stale)', { timeout: 45_000 });
    await expect(card).toContainText('cannot be reached');
    await expect(card).toContainText(/last known state, from \d+ seconds? ago/);
    await capture('card-unreachable');
  } finally {
    await apiServer.start();
  }
  await expect(badge).toHaveText('Registered', { timeout: 45_000 });
  // The other tests need the backend to have found the cluster again too.
  const path = `/cluster-registration/resources/fleet/cluster-registration/team-payments/checkout-prod`;
  await expect
    .poll(async () => (await portalGet(sandbox, path)).body.unreachable)
    .toEqual([]);
});
