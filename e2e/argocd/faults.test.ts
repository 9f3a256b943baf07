import {
  Faults,
  argoCdFaults,
  standInRef,
} from '@cluster-registration/sandbox';
import { cardOf, openCard, overflowOf, portalGet } from '../support/card';
import { expect, test } from './fixtures';

const SLOW = { timeout: 90_000 };
const IN_THE_WAY = 'file-in-the-way';

// Argo CD's words on the card, and what the API says of the connection and the component.
const EXPECTED = {
  'cluster-unreachable': ['connection refused', 'unreachable', 'Unknown'],
  'cluster-credentials-refused': [
    'provide credentials',
    'unreachable',
    'Unknown',
  ],
  'component-sync-failed': ['field is immutable', 'reachable', 'Failed'],
  'component-degraded': ['Kyverno', 'reachable', 'Degraded'],
  'component-not-selected': ['Dapr', 'unknown', 'Missing'],
  'argocd-project-missing': ['which does not exist', 'unknown', 'Missing'],
  'argocd-project-forbids': ['allowed destinations', 'unknown', 'Failed'],
};

test('the card names each of Argo CD’s faults, and clears once it is mended', async ({
  page,
  capture,
  cli,
  sandbox,
  argoCd,
}) => {
  test.setTimeout(360_000);
  const ids = Object.keys(EXPECTED);
  expect([...ids, IN_THE_WAY]).toEqual(Object.keys(argoCdFaults));
  const faults = new Faults(sandbox);
  const viewOf = async (name: string) =>
    (
      await portalGet(
        sandbox,
        `/cluster-registration/resources/fleet/cluster-registration/team-payments/${name}`,
      )
    ).body;

  async function noticeOn(name: string, id: string) {
    const { card, badge } = await openCard(page, name);
    await expect(page.getByRole('heading', { name }).first()).toBeVisible();
    const notice = card.locator(`[data-diagnosis=${id}]`);
    await expect(notice).toBeVisible(SLOW);
    await expect(badge).toHaveText('Blocked');
    expect(await overflowOf(card)).toBe(0);
    await capture(`fault-${name}`, card);
    return notice;
  }

  try {
    await Promise.all(ids.map(id => faults.produce(id)));
    // It stops their folder, so they have to be in the cluster first.
    await expect
      .poll(
        async () =>
          (await Promise.all(ids.map(viewOf))).every(view => view.live),
        SLOW,
      )
      .toBe(true);
    await faults.produce(IN_THE_WAY);

    for (const [id, [words, connection, state]] of Object.entries(EXPECTED)) {
      // One that fails must not hide how the others fare.
      await test
        .step(id, async () => {
          await expect(await noticeOn(id, id)).toContainText(words);
          expect((await viewOf(id)).argoCd).toMatchObject({
            connection,
            components: [{ state }],
          });
        })
        .catch(async error =>
          expect
            .soft(error, `${id}: ${JSON.stringify(await viewOf(id))}`)
            .toBeUndefined(),
        );
    }
    expect(await cli(['wait', 'cluster-unreachable'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('connection refused'),
    });
    // It shares an ApplicationSet and a folder with them.
    expect((await viewOf('checkout-prod')).summary.phase).toBe('Ready');

    const notice = await noticeOn(IN_THE_WAY, 'not-synced');
    await expect(notice).toContainText('.spec.typo: field not declared');
    await expect(notice).toContainText(`team-payments/${IN_THE_WAY}-typo.yaml`);

    await Promise.all(faults.unmended.map(id => faults.mend(id)));
    for (const name of [IN_THE_WAY, ...ids]) {
      const { card, badge } =
        name === IN_THE_WAY ? cardOf(page) : await openCard(page, name);
      await expect(page.getByRole('heading', { name }).first()).toBeVisible();
      await expect(badge).toHaveText('Registered', SLOW);
      await expect(card.locator('[data-diagnosis]')).toHaveCount(0);
      for (const { id } of (await viewOf(name)).argoCd.components) {
        expect(
          await argoCd.workload.client.get(standInRef(name, id)),
        ).toBeDefined();
      }
    }
  } finally {
    await Promise.allSettled(faults.unmended.map(id => faults.mend(id)));
  }
});
