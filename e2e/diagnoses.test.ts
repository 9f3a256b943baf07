import {
  FAULTS,
  Faults,
  type Sandbox,
  argoCdFaults,
} from '@cluster-registration/sandbox';
import type { Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { cardOf, overflowOf, portalGet } from './support/card';
import { expect, test } from './support/fixtures';
import { navigate } from './support/navigate';

const SLOW = { timeout: 90_000 };

// What the card says of each fault, and its badge once that is mended. Those that need patience come last.
const EXPECTED: Record<string, [words: string, mended?: string]> = {
  'pull-request-conflict': ['conflicts with the base branch', 'Proposed'],
  'pull-request-checks-failing': ['validate', 'Proposed'],
  paused: ['crossplane.io/paused'],
  throttled: ['Too many watch events'],
  'owned-by-other': ['team-platform/owned-by-other'],
  'operator-failed': ['the DNS zone is locked for maintenance'],
  'composition-missing': ['"not-installed" not found'],
  'provider-config-missing': ['"provider-config-missing" not found'],
  'object-rejected': ['No new clusters during the freeze.'],
  'clusterbook-config-missing': ['clusterbook-config-missing does not exist'],
  'pool-unknown': ['no addresses in the subnet 10.32.'],
  'pool-full': ['Every address in the subnet 10.32.'],
  'not-synced': ['has not been synced'],
  'git-differs': ['spec.labels.env'],
  'kubeconfig-missing': ['argocd/kubeconfig-missing'],
  'deletion-stuck': ['example.org/backup', 'Not found'],
  'kind-not-installed': ['Configuration is not installed'],
  'operator-not-running': ['operator is not running'],
};

const refOf = (name: string) =>
  `fleet/cluster-registration/team-payments/${name}`;

async function phaseOf(sandbox: Sandbox, name: string): Promise<string> {
  const path = `/cluster-registration/resources/${refOf(name)}`;
  return (await portalGet(sandbox, path)).body.summary?.phase;
}

test('S2: the card names each fault, and clears once it is mended', async ({
  page: first,
  context,
  capture,
  sandbox,
  cli,
  manifestFile,
}) => {
  test.setTimeout(480_000);
  expect(Object.keys({ ...EXPECTED, ...argoCdFaults }).sort()).toEqual(
    [...FAULTS.keys()].sort(),
  );
  const faults = new Faults(sandbox);

  async function sameInTheCli(id: string, text: string) {
    const [status, wait] = await Promise.all([
      cli(['status', refOf(id)]),
      cli(['wait', refOf(id)]),
    ]);
    expect(wait).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(text),
    });
    // Before it, npm's script may report that it builds the CLI.
    const verdict = wait.stderr.trim().split('\n').pop();
    expect(status.stdout).toContain(`${id}: ${verdict}\n`);
  }

  async function seeAndMend(page: Page, id: string) {
    const [words, mended = 'Registered'] = EXPECTED[id];
    const staged = await faults.produce(id);
    const entity = `/catalog/entities/by-name/resource/default/${staged.page.split('/').pop()}`;
    await expect
      .poll(async () => (await portalGet(sandbox, entity)).status, SLOW)
      .toBe(200);
    await navigate(page, staged.page);
    const { card, badge } = cardOf(page);
    await expect(card.locator(`[data-diagnosis=${id}]`)).toContainText(
      words,
      SLOW,
    );
    await expect(badge).toHaveText(
      id === 'throttled' ? 'Registered' : 'Blocked',
    );
    expect(await overflowOf(card)).toBe(0);
    await capture(`fault-${id}`, card);
    if (id === 'pool-full') {
      await sameInTheCli(id, words);
    }
    await faults.mend(id);
    await expect(badge).toHaveText(mended, SLOW);
    await expect(card.locator('[data-diagnosis]')).toHaveCount(0, SLOW);
  }

  try {
    await test.step('a healthy cluster is never blocked on its way', async () => {
      const name = 'no-fault';
      await sandbox.gitea.client.commitFiles(sandbox.state.gitea.repo, {
        files: {
          [`clusters/team-payments/${name}.yaml`]: readFileSync(
            manifestFile(name),
            'utf8',
          ),
        },
      });
      const phases: string[] = [];
      await expect
        .poll(
          async () => {
            phases.push(await phaseOf(sandbox, name));
            return phases.at(-1);
          },
          { ...SLOW, intervals: [100] },
        )
        .toBe('Ready');
      expect(phases).toContain('Provisioning');
      expect(phases).not.toContain('Blocked');
    });

    const queue = Object.keys(EXPECTED);
    // These would keep the others from being synced, or mended.
    const last = queue.splice(-2);
    const pages = [first, await context.newPage(), await context.newPage()];
    await Promise.all([
      ...queue.map(id => faults.produce(id)),
      ...pages.map(async page => {
        while (queue.length) {
          const id = queue.shift()!;
          // One that fails must not hide how the others fare.
          await test
            .step(id, () => seeAndMend(page, id))
            .catch(error => expect.soft(error, id).toBeUndefined());
        }
      }),
    ]);
    await Promise.all(
      last.map((id, index) =>
        test.step(id, () => seeAndMend(pages[index], id)),
      ),
    );
  } finally {
    await Promise.allSettled(faults.unmended.map(id => faults.mend(id)));
  }
});
