import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, type Workplace } from './Client';
import { gatherGit, gatherLive } from './gatherEvidence';
import { evaluate } from './invariants';
import { Killer } from './Killer';
import { Ledger } from './Ledger';
import { watchCatalog, watchHeap } from './observers';
import { PortalUser } from './PortalUser';
import { Random } from './Random';
import { describeSoak, type SoakResult } from './report';
import { Reviewer } from './Reviewer';
import { Slots } from './Slots';
import type { Rig } from './startRig';
import { Stories } from './Stories';

export type SoakOptions = {
  operations: number;
  clients: number;
  seed: number;
  /** The clients are stopped then, and the soak fails. */
  minutes: number;
  onProgress?: (line: string) => void;
};

const OPEN_PULL_REQUESTS = 4;
const SETTLE_MS = 90_000;

async function guestToken(portalUrl: string): Promise<string> {
  const response = await fetch(`${portalUrl}/api/auth/guest/refresh`);
  return (await response.json()).backstageIdentity.token;
}

async function work(
  rig: Rig,
  options: SoakOptions,
  ledger: Ledger,
): Promise<void> {
  const { operations, clients, seed, minutes, onProgress } = options;
  const { gitea, state, logDirectory } = rig.sandbox;
  const random = (stream: string): Random => new Random(seed, stream);
  const deadline = AbortSignal.timeout(minutes * 60_000);
  const log = (line: string): void =>
    appendFileSync(
      join(logDirectory, 'soak.log'),
      `${new Date().toISOString()} ${line}\n`,
    );
  const fail = (error: Error): void => {
    const message = deadline.aborted
      ? `Stopped after ${minutes} minutes.`
      : error.message;
    log(`FAILED ${message}`);
    if (!ledger.failures.includes(message)) {
      ledger.failures.push(message);
    }
  };

  const reviewer = new Reviewer(gitea.client, state.gitea.repo, ledger);
  const killer = new Killer(rig, reviewer, operations, ledger, random('kills'));
  const shared: Workplace = {
    ledger,
    reviewer,
    openPullRequests: new Slots(OPEN_PULL_REQUESTS),
    users: [await guestToken(state.portalUrl), state.ciToken].map(
      token => new PortalUser(state.portalUrl, token, ledger, deadline),
    ),
    pace: () => killer.pace(deadline),
    log,
  };
  const announce = (line: string): void => {
    log(line);
    onProgress?.(`${ledger.done} of ${operations}. ${line}`);
  };

  await reviewer.occupy('change');
  await reviewer.occupy('clusterbook');
  rig.saboteurs.forEach(saboteur => saboteur.start(random));
  const over = new AbortController();
  const background = [
    killer.run(announce, over.signal),
    watchCatalog(shared.users[1], ledger, over.signal),
    watchHeap(rig.replicas[0], operations, ledger, over.signal),
  ].map(each => each.catch(fail));
  await Promise.all(
    Array.from({ length: clients }, (_, id) =>
      new Stories(new Client(id, random(`${id}`), shared))
        .run(operations / clients, id)
        .catch(fail),
    ),
  );
  const last = new Stories(new Client(clients, random('rewrites'), shared));
  await last.survive('drop the last commit').catch(fail);
  await last.survive('squash the history').catch(fail);
  over.abort();
  await Promise.all(background);
  for (const saboteur of rig.saboteurs) {
    saboteur.stop();
    saboteur.counts().forEach(entry => ledger.faults.set(...entry));
  }
  ledger.failures.push(...rig.crashes.map(({ message }) => message));
}

/** Runs the clients under faults, lets the servers settle, and checks what they hold. A rig serves one soak. */
export async function runSoak(
  rig: Rig,
  options: SoakOptions,
): Promise<{ violations: string[]; report: string }> {
  const startedAt = Date.now();
  const ledger = new Ledger();
  await work(rig, options, ledger);

  const { sandbox } = rig;
  const { portalUrl, ciToken } = sandbox.state;
  const end = Date.now() + SETTLE_MS;
  const patience = AbortSignal.timeout(2 * SETTLE_MS);
  const user = new PortalUser(portalUrl, ciToken, ledger, patience);
  const git = await gatherGit(sandbox);
  for (; ; await sleep(1_000)) {
    const evidence = { ...git, ...(await gatherLive(sandbox, user)) };
    const verdicts = evaluate(evidence, ledger, options.operations);
    const violations = Object.values(verdicts).flat();
    if (violations.length === 0 || Date.now() > end) {
      const seconds = Math.round((Date.now() - startedAt) / 1000);
      const result: SoakResult = { evidence, ledger, verdicts, seconds };
      return { violations, report: describeSoak(result, options) };
    }
  }
}
