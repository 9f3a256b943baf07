import { setTimeout as sleep } from 'node:timers/promises';
import { count, type Ledger } from './Ledger';
import type { Random } from './Random';
import type { Reviewer } from './Reviewer';
import type { Rig } from './startRig';

type Victim = { name: string; restart(downMs: number): Promise<void> };
type Restartable = { stop(): Promise<void>; start(): Promise<void> };

const OPERATIONS_PER_KILL = 60;

function victim(name: string, server: Restartable): Victim {
  return {
    name: `${name}: killed`,
    async restart(downMs) {
      await server.stop();
      await sleep(downMs);
      await server.start();
    },
  };
}

/** Kills and restarts one server at a time, at even steps of the operations done. */
export class Killer {
  private readonly plan: Victim[];
  private readonly step: number;
  private killed = 0;

  constructor(
    { sandbox, replicas }: Rig,
    reviewer: Reviewer,
    operations: number,
    private readonly ledger: Ledger,
    private readonly random: Random,
  ) {
    const gitea = victim('Gitea', sandbox.gitea.server);
    const rotation: Victim[] = [
      victim('backend', replicas[1]),
      { ...gitea, restart: ms => reviewer.whileIdle(() => gitea.restart(ms)) },
      victim('API server', sandbox.kubernetes.servers.apiServer),
    ];
    const rounds = Math.floor(operations / OPERATIONS_PER_KILL / 3);
    this.plan = rounds
      ? // The first replica dies once, early. Then it lives, so that a leak can show.
        [victim('backend', replicas[0]), ...Array(rounds).fill(rotation).flat()]
      : rotation;
    this.step = operations / (this.plan.length + 1);
    this.plan.forEach(({ name }) => ledger.faults.set(name, 0));
  }

  /** Holds an operation back while the kills are behind, so that the last still meets work. */
  async pace(signal: AbortSignal): Promise<void> {
    while (
      this.killed < this.plan.length &&
      this.ledger.done > (this.killed + 1.5) * this.step
    ) {
      await sleep(100, undefined, { signal });
    }
  }

  /** Once `signal` aborts it kills no more, and leaves all servers running. */
  async run(log: (line: string) => void, signal: AbortSignal): Promise<void> {
    for (const { name, restart } of this.plan) {
      while (this.ledger.done < (this.killed + 1) * this.step) {
        if (signal.aborted) {
          return;
        }
        await sleep(100);
      }
      // Or each kill would come just as an operation ends.
      await sleep(this.random.below(1_000));
      if (signal.aborted) {
        return;
      }
      this.killed++;
      count(this.ledger.faults, name);
      log(name);
      await restart(500 + this.random.below(2_000));
      log(`${name}, and back`);
    }
  }
}
