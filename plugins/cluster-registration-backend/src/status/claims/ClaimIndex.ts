import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  ClaimTable,
  type ResourceRef,
  formatResourceRef,
  worstRival,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, uniqBy } from 'lodash';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { type Holding, countsAgainst } from './Holding';
import { holdingsOf } from './holdingsOf';

const MS_PER_TURN = 20;

function isSame(a: Holding, b: Holding): boolean {
  return isEqual(a.claim, b.claim) && isEqual(a.askedIn, b.askedIn);
}

/** Who claims what, in the whole fleet. It tells the index when a resource gains or loses a rival. */
export class ClaimIndex {
  readonly table = new ClaimTable<Holding>();
  /** The claims of the requests that are being carried out, and have no pull request yet. */
  readonly underWay = new Set<ClaimTable<Holding>>();
  /** The rival kinds that have yet to be listed, in words. */
  readonly unread = new Set<string>();

  private readonly byHolder = new Map<string, Holding[]>();
  private readonly outdated = new Map<string, () => Holding[]>();
  private working?: Promise<void>;
  private touching = false;

  constructor(
    private readonly fleet: FleetIndex,
    private readonly logger: LoggerService,
  ) {
    fleet.subscribe(refs => {
      if (!this.touching) {
        this.update(
          refs.map(ref => [formatResourceRef(ref), () => this.read(ref)]),
        );
      }
    });
  }

  of(ref: ResourceRef): Holding[] {
    return this.byHolder.get(formatResourceRef(ref)) ?? [];
  }

  /** The one to report. Its resource is evaluated again when that changes. */
  rivalOf(own: Holding): Holding | undefined {
    const rival = worstRival(
      own.claim,
      this.table.overlapping(own.claim),
      other => countsAgainst(own, other),
    );
    own.rival = rival ?? null;
    return rival;
  }

  /** Resolves once every change up to now is in the table. */
  async current(): Promise<void> {
    await this.working;
  }

  /** Replaces what each holder has: at once for a few, and in turns for a whole fleet. */
  update(holders: [key: string, read: () => Holding[]][]): void {
    holders.forEach(([key, read]) => this.outdated.set(key, read));
    if (!this.working) {
      this.takeTurn();
      this.working = this.outdated.size ? this.catchUp() : undefined;
    }
  }

  private read(ref: ResourceRef): Holding[] {
    const entry = this.fleet.get(ref);
    return entry && this.fleet.profile(ref.profile).claims
      ? holdingsOf(entry, this.fleet)
      : [];
  }

  private async catchUp(): Promise<void> {
    do {
      await yieldTurn();
      this.takeTurn();
    } while (this.outdated.size);
    this.working = undefined;
  }

  private takeTurn(): void {
    const until = performance.now() + MS_PER_TURN;
    const affected = new Set<ResourceRef>();
    for (const [key, read] of this.outdated) {
      this.outdated.delete(key);
      try {
        this.replace(key, read(), affected);
      } catch (error) {
        this.logger.error(`Cannot tell what ${key} claims`, error as Error);
      }
      if (performance.now() > until) {
        break;
      }
    }
    if (affected.size) {
      this.touching = true;
      this.fleet.touch(uniqBy([...affected], formatResourceRef));
      this.touching = false;
    }
  }

  private replace(
    key: string,
    next: Holding[],
    affected: Set<ResourceRef>,
  ): void {
    const before = this.byHolder.get(key) ?? [];
    const after = next.map(
      each => before.find(old => isSame(old, each)) ?? each,
    );
    const gone = before.filter(each => !after.includes(each));
    const added = after.filter(each => !before.includes(each));
    gone.forEach(each => this.table.delete(each));
    added.forEach(each => this.table.add(each));
    if (after.length) {
      this.byHolder.set(key, after);
    } else {
      this.byHolder.delete(key);
    }
    for (const own of [...gone, ...added]) {
      if (!own.claim.amount) {
        this.noteAffected(own, gone.includes(own), affected);
      }
    }
  }

  /** Thousands may share one range, so those whose rival stays the same are left alone. */
  private noteAffected(
    own: Holding,
    isGone: boolean,
    affected: Set<ResourceRef>,
  ): void {
    const note = ({ of }: Holding): unknown =>
      typeof of === 'string' || affected.add(of);
    if (isGone ? own.rival : this.rivalOf(own)) {
      note(own);
    }
    for (const other of this.table.overlapping(own.claim)) {
      const { rival } = other;
      const surer = rival?.claim.onlyIf && !own.claim.onlyIf;
      if (
        isGone
          ? rival === own
          : (rival === null || surer) && countsAgainst(other, own)
      ) {
        note(other);
      }
    }
  }
}
