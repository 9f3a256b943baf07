/** The portal said that this pull request holds a request. */
export type Accepted = {
  pull: number;
  /** Requests with one claim want the same pull request. */
  claim: string;
  /** What the pull request's commits must show for it. */
  trace: string;
};

/** A cluster whose creation or import was merged. */
export type Cluster = {
  name: string;
  namespace: string;
  state: 'merged' | 'leaving' | 'gone';
  /** The value of the last merged request. */
  round: string;
  /** The lines that people added to its file. */
  remarks: string[];
};

export type PersonsCommit = { pull: number; sha: string; remark: string };

/** Begins each name that a soak makes up. Whatever else the sandbox holds is not checked. */
export const PREFIX = 'soak-';

export function count(tally: Map<string, number>, key: string): void {
  tally.set(key, (tally.get(key) ?? 0) + 1);
}

/** What the clients did and were told. The checks hold it against what the servers have. */
export class Ledger {
  /** The operations that succeeded, by kind. */
  readonly operations = new Map<string, number>();
  /** The failures after which a client asked again, by cause. */
  readonly retries = new Map<string, number>();
  /** How often each kind of fault fired. */
  readonly faults = new Map<string, number>();
  readonly accepted: Accepted[] = [];
  /** What the reviewer did with each pull request that reached them. */
  readonly verdicts = new Map<number, 'merged' | 'closed' | 'open'>();
  readonly clusters = new Map<string, Cluster>();
  /** The names whose creation was left open. */
  readonly proposed = new Set<string>();
  readonly commits: PersonsCommit[] = [];
  readonly tasks = new Set<string>();
  /** The tasks that the scaffolder started again, as their backend had died. */
  readonly recoveredTasks = new Set<string>();
  /** Each uid that the catalog showed for a merged cluster, with `none` for a time without an entity. */
  readonly entityUids = new Map<string, string[]>();
  /** The heap of the replica that is no longer killed, in bytes. */
  readonly heaps: number[] = [];
  /** Answers that no outage excuses, and work that could not be finished. */
  readonly failures: string[] = [];

  get done(): number {
    return [...this.operations.values()].reduce((sum, each) => sum + each, 0);
  }
}
