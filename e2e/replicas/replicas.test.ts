import { type Rig, runSoak, startRig } from '@cluster-registration/sandbox';
import { join } from 'node:path';
import { test as base, expect } from '../support/fixtures';
import { notificationsAbout } from '../support/notificationsAbout';
import { walkJourney } from '../support/walkJourney';

const test = base.extend<object, { rig: Rig }>({
  rig: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use, { workerIndex }) => {
      const rig = await startRig(
        join(__dirname, `../../.test-results/sandbox-${workerIndex}`),
      );
      await use(rig);
      await rig.stop();
    },
    { scope: 'worker', timeout: 600_000 },
  ],
  sandbox: [({ rig }, use) => use(rig.sandbox), { scope: 'worker' }],
});

test('the journey on two replicas and PostgreSQL, with one notification', async ({
  page,
  rig: { sandbox, replicas },
  capture,
}) => {
  const before = replicas.map(({ served }) => served);
  await walkJourney({ page, sandbox, capture }, 'payments-test', 'dark');
  replicas.forEach(({ served }, index) =>
    expect(served - before[index]).toBeGreaterThan(10),
  );

  const title = 'Cluster payments-test is ready';
  const sent = () => notificationsAbout(sandbox, 'payments-test');
  await expect.poll(sent, { timeout: 120_000 }).not.toEqual([]);
  await page.getByRole('link', { name: 'Notifications' }).click();
  await expect(page.getByRole('link', { name: title })).toHaveCount(1);

  // A second send would replace the first, and give it a time of update.
  const [notification, ...others] = await sent();
  expect([notification.payload.title, others]).toEqual([title, []]);
  expect(notification.updated).toBeFalsy();
});

test('a short soak', async ({ rig }, testInfo) => {
  testInfo.setTimeout(15 * 60_000);
  const { violations, report } = await runSoak(rig, {
    operations: 40,
    clients: 4,
    seed: 1,
    minutes: 10,
  });
  await testInfo.attach('report', { body: report });
  expect(violations, report).toEqual([]);
});
