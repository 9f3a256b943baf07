import type { Sandbox } from '@cluster-registration/sandbox';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import { expect, test } from '../support/fixtures';
import { problemsOf } from './checkBlock';
import { Checkout } from './Checkout';
import { runCommands } from './checks/shell';
import { type Block, PAGES, type Page, root } from './pages';

// The README registers payments-ci, other pages change it, and one decommissions it.
const FIRST = 'README.md';
const LAST = 'docs/decommission.md';
const MERGED = /payments-(ci|preview)\b/;

const needsPortal = ({ marks }: Block) => 'portal' in marks;

/** Plays the person who merges, for the clusters that the pages wait for. */
async function review({ gitea, state }: Sandbox, signal: AbortSignal) {
  const { repo } = state.gitea;
  while (!signal.aborted) {
    for (const pull of await gitea.client.listPullTitles(repo)) {
      if (MERGED.test(pull.title)) {
        await gitea.client.mergePullRequest(repo, pull.number);
      }
    }
    await sleep(500);
  }
}

function follow(page: Page, { state }: Sandbox): Promise<string[]> {
  const checkout = new Checkout(page, {
    BACKSTAGE_URL: state.portalUrl,
    BACKSTAGE_TOKEN: state.ciToken,
    KUBECONFIG: state.kubeconfig,
  });
  checkout.write('.sandbox/state.json', JSON.stringify(state));
  checkout.write(
    '.sandbox/kubernetes/kubeconfig',
    readFileSync(state.kubeconfig, 'utf8'),
  );
  checkout.write('kubeconfig.yaml', 'kind: Config\n');
  const blocks = page.blocks.filter(needsPortal);
  return problemsOf({ ...page, blocks }, runCommands, checkout);
}

test('the commands that need a portal run as the pages show them', async ({
  sandbox,
}) => {
  const pages = PAGES.filter(({ blocks }) => blocks.some(needsPortal));
  const rounds = [
    pages.filter(({ path }) => path === FIRST),
    pages.filter(({ path }) => path !== FIRST && path !== LAST),
    pages.filter(({ path }) => path === LAST),
  ];
  const finished = new AbortController();
  const reviewing = review(sandbox, finished.signal);
  try {
    for (const round of rounds) {
      const problems = await Promise.all(
        round.map(page => follow(page, sandbox)),
      );
      expect.soft(problems.flat()).toEqual([]);
    }
  } finally {
    finished.abort();
    await reviewing;
    // docs/import.md applied it, and other tests count the unmanaged clusters.
    const raw = readFileSync(join(root, 'examples/raw-cluster.yaml'), 'utf8');
    await sandbox.kubernetes.client.delete(parse(raw));
  }
});
