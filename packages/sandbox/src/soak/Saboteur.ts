import type { Random } from './Random';

const READ_FAULTS = ['429', '500', 'slow reply'] as const;
const WRITE_FAULTS = [
  'reply lost after a write',
  '500 after a write',
  ...READ_FAULTS,
] as const;

export type ReplyFault = (typeof WRITE_FAULTS)[number];

// One call in so many fails, on average. A request makes some twenty reads and two writes.
const MEAN_GAP = { read: 50, write: 6 };

/** Deals faults in rotation, at random gaps. The first round has short gaps, so that a short run sees all. */
function* deal(
  faults: readonly ReplyFault[],
  meanGap: number,
  random: Random,
): Generator<ReplyFault | undefined, never> {
  for (let round = 0; ; round++) {
    for (const fault of faults) {
      const gap = random.below(round === 0 ? meanGap / 2 : meanGap * 2 - 1);
      yield* Array<undefined>(gap).fill(undefined);
      yield fault;
    }
  }
}

/** Decides which calls to one server go wrong, and counts them. */
export class Saboteur {
  private decks?: Record<'read' | 'write', ReturnType<typeof deal>>;
  private fired = new Map<ReplyFault, number>();

  /** @param isWrite - absent for a server that the portal only reads */
  constructor(
    readonly server: string,
    private readonly isWrite?: (method: string, path: string) => boolean,
  ) {}

  start(random: (stream: string) => Random): void {
    const faults = this.isWrite ? WRITE_FAULTS : READ_FAULTS;
    this.fired = new Map(faults.map(fault => [fault, 0]));
    const { read, write } = MEAN_GAP;
    this.decks = {
      read: deal(READ_FAULTS, read, random(`${this.server} reads`)),
      write: deal(WRITE_FAULTS, write, random(`${this.server} writes`)),
    };
  }

  stop(): void {
    this.decks = undefined;
  }

  faultFor(method: string, path: string): ReplyFault | undefined {
    return this.decks?.[this.isWrite?.(method, path) ? 'write' : 'read'].next()
      .value;
  }

  note(fault: ReplyFault): void {
    this.fired.set(fault, (this.fired.get(fault) ?? 0) + 1);
  }

  counts(): [string, number][] {
    return Array.from(this.fired, ([fault, count]) => [
      `${this.server}: ${fault}`,
      count,
    ]);
  }
}
