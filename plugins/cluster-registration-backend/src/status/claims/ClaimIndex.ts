import type { LoggerService } from '@backstage/backend-plugin-api';
import {
  ClaimTable,
  type Clash,
  type Evidence,
  type FleetEntry,
  type Manifest,
  type ResourceRef,
  describeClash,
  formatResourceRef,
  worstCompetitor,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, uniqBy } from 'lodash';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { ownerOf } from '../../auth/ownerOf';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { MS_PER_TURN } from '../../inTurns';
import type { Registry } from '../../registry/Registry';
import { setOrDelete } from '../../setOrDelete';
import { type HeldClaim, countsAgainst } from './HeldClaim';
import { heldClaimsIn, heldClaimsOf } from './heldClaimsOf';

function isSame(a: HeldClaim, b: HeldClaim): boolean {
  return isEqual(a.claim, b.claim) && isEqual(a.askedIn, b.askedIn);
}

/** Who claims what, in the whole fleet. It touches a resource that comes into a conflict, or out of one. */
export class ClaimIndex {
  readonly table = new ClaimTable<HeldClaim>();
  /** The claims of the requests that are being carried out, and have no pull request yet. */
  readonly underWay = new Set<ClaimTable<HeldClaim>>();
  /** The competing kinds that have yet to be listed, in words. */
  readonly unread = new Set<string>();

  private readonly byHolder = new Map<string, HeldClaim[]>();
  private readonly outdated = new Map<string, () => HeldClaim[]>();
  private working?: Promise<void>;
  private touching = false;

  constructor(
    private readonly registry: Registry,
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

  /** What a manifest would claim, in place of the resource's own. */
  requested(ref: ResourceRef, manifest: Manifest): HeldClaim[] {
    const entry = this.fleet.get(ref) ?? { ref };
    return heldClaimsIn(
      { manifest },
      entry,
      this.registry.resolve(ref),
      'request',
    );
  }

  /** Everyone who may read the resource gets this, so it names only a holder that they may all read too. */
  clashesOf(entry: FleetEntry): Pick<Evidence, 'clash' | 'proposedClash'> {
    const { target, namespace } = entry.ref;
    const isSibling = (other: FleetEntry | undefined): boolean =>
      other?.ref.target === target &&
      other.ref.namespace === namespace &&
      ownerOf(other) === ownerOf(entry);

    const worstOf = (held: HeldClaim[]): Clash | undefined => {
      const clashes = held.flatMap(own => {
        const other = this.conflictOf(own);
        return other
          ? describeClash(
              own.claim,
              other.claim,
              this.describe(other, isSibling),
            )
          : [];
      });
      return clashes.find(({ certain }) => certain) ?? clashes[0];
    };
    const all = this.byHolder.get(formatResourceRef(entry.ref)) ?? [];
    return {
      clash: worstOf(all.filter(({ askedIn }) => !askedIn)),
      proposedClash: worstOf(all.filter(({ askedIn }) => askedIn)),
    };
  }

  /**
   * As in "the cluster a uses". Of a holder that the reader may not see, it tells only that there is one.
   *
   * @param maySee - gets the holder's entry, if it has one
   */
  describe(
    { of, name, askedIn }: HeldClaim,
    maySee: (entry: FleetEntry | undefined) => boolean,
  ): string {
    const served = typeof of !== 'string';
    const noun = served ? this.registry.profile(of.profile).noun : of;
    const seen = maySee(served ? this.fleet.get(of) : undefined);
    const who = seen ? `the ${noun} ${name}` : `another ${noun}`;
    if (!askedIn) {
      return `${who} uses`;
    }
    if (askedIn === 'request') {
      return `${who} is about to get`;
    }
    return `${seen ? `the pull request ${askedIn.url}` : 'an open pull request'} gives ${who}`;
  }

  /** Resolves once every change up to now is in the table. */
  async current(): Promise<void> {
    await this.working;
  }

  /** Replaces what each holder has: at once for a few, and in turns for a whole fleet. */
  update(holders: [key: string, read: () => HeldClaim[]][]): void {
    holders.forEach(([key, read]) => this.outdated.set(key, read));
    if (!this.working) {
      this.takeTurn();
      this.working = this.outdated.size ? this.catchUp() : undefined;
    }
  }

  /** The one to report. Its resource is evaluated again when that changes. */
  private conflictOf(own: HeldClaim): HeldClaim | undefined {
    const worst = worstCompetitor(
      own.claim,
      this.table.overlapping(own.claim),
      other => countsAgainst(own, other),
    );
    own.conflict = worst ?? null;
    return worst;
  }

  private read(ref: ResourceRef): HeldClaim[] {
    const entry = this.fleet.get(ref);
    const served = entry && this.registry.resolve(ref);
    return entry && served?.profile.claims ? heldClaimsOf(entry, served) : [];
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
    next: HeldClaim[],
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
    setOrDelete(this.byHolder, key, after);
    for (const own of [...gone, ...added]) {
      if (!own.claim.amount) {
        this.noteAffected(own, gone.includes(own), affected);
      }
    }
  }

  /** Thousands may share one range, so those whose conflict stays the same are left alone. */
  private noteAffected(
    own: HeldClaim,
    isGone: boolean,
    affected: Set<ResourceRef>,
  ): void {
    const note = ({ of }: HeldClaim): unknown =>
      typeof of === 'string' || affected.add(of);
    if (isGone ? own.conflict : this.conflictOf(own)) {
      note(own);
    }
    for (const other of this.table.overlapping(own.claim)) {
      const { conflict } = other;
      const surer = conflict?.claim.onlyIf && !own.claim.onlyIf;
      if (
        isGone
          ? conflict === own
          : (conflict === null || surer) && countsAgainst(other, own)
      ) {
        note(other);
      }
    }
  }
}
