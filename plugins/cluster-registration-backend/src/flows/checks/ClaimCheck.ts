import {
  type Draft,
  type Finding,
  type Supply,
  ClaimTable,
  clashFinding,
  covers,
  describeClash,
  errorAt,
  hasErrors,
  warningAt,
  worstCompetitor,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sum, uniqBy } from 'lodash';
import type { Caller } from '../../auth/Caller';
import type { ClaimIndex } from '../../status/claims/ClaimIndex';
import {
  type HeldClaim,
  compete,
  inOnePlace,
} from '../../status/claims/HeldClaim';
import type { CheckReport } from './runChecks';

/** Compares what the resources of one request claim with the fleet's claims, and with each other's. */
export class ClaimCheck {
  private readonly accepted = new ClaimTable<HeldClaim>();

  constructor(
    private readonly index: ClaimIndex,
    private readonly caller: Caller,
  ) {}

  /** While the work lasts, other requests count what its check accepts as taken. */
  static async holding<T>(
    index: ClaimIndex,
    caller: Caller,
    work: (claims: ClaimCheck) => Promise<T>,
  ): Promise<T> {
    const claims = new ClaimCheck(index, caller);
    index.underWay.add(claims.accepted);
    try {
      return await work(claims);
    } finally {
      index.underWay.delete(claims.accepted);
    }
  }

  /** Adds to the report on a draft. A request that is refused anyway learns nothing of others' claims. */
  async check(
    {
      ref,
      manifest,
      findings: drafted,
    }: Pick<Draft, 'ref' | 'manifest' | 'findings'>,
    report: CheckReport,
  ): Promise<CheckReport> {
    if (hasErrors(drafted) || hasErrors(report.findings)) {
      return report;
    }
    await this.index.current();
    const asked = this.index.requested(ref, manifest);
    const added = asked.filter(own => this.isNew(own));
    const findings = [
      ...asked.flatMap(own => this.checkCompetitors(own, added.includes(own))),
      ...added.flatMap(own => this.checkSupply(own, report.supplies)),
      ...(added.length ? this.notChecked() : []),
    ];
    if (!hasErrors(findings)) {
      added.forEach(own => this.accepted.add(own));
    }
    return { ...report, findings: [...report.findings, ...findings] };
  }

  private *overlapping({ claim }: HeldClaim): Generator<HeldClaim> {
    const { table, underWay } = this.index;
    for (const each of new Set([table, this.accepted, ...underWay])) {
      yield* each.overlapping(claim);
    }
  }

  /** An import, or a request that picks up what was left behind, may have it under another kind. */
  private isNew(own: HeldClaim): boolean {
    for (const held of this.index.table.overlapping(own.claim)) {
      if (
        held.name === own.name &&
        !held.askedIn &&
        inOnePlace(own, held) &&
        covers(held.claim, own.claim)
      ) {
        return false;
      }
    }
    return true;
  }

  private checkCompetitors(own: HeldClaim, isNew: boolean): Finding[] {
    const competitor = worstCompetitor(
      own.claim,
      this.overlapping(own),
      other => compete(own, other) && (isNew || !other.askedIn),
    );
    if (!competitor) {
      return [];
    }
    const by = this.index.describe(competitor, entry =>
      entry
        ? this.caller.maySee(competitor.target, entry)
        : typeof competitor.of === 'string' &&
          this.caller.maySee(competitor.target, 'unmanaged'),
    );
    return [
      clashFinding(
        own.claim,
        describeClash(own.claim, competitor.claim, by),
        isNew,
      ),
    ];
  }

  private checkSupply(own: HeldClaim, supplies: Supply[]): Finding[] {
    const { what, path, hint, amount } = own.claim;
    const supply = supplies.find(each => each.what === what);
    if (!amount || !supply || supply.served.has(own.name)) {
      return [];
    }
    const waiting = [...this.overlapping(own)].filter(
      other => compete(own, other) && !supply.served.has(other.name),
    );
    const promised = sum(
      uniqBy(waiting, 'name').map(({ claim }) => claim.amount),
    );
    const message = `Too little is left in ${what}: ${supply.free} free, ${promised} promised to open pull requests and others that wait, and ${amount} asked for here.`;
    return supply.free - promised >= amount
      ? []
      : [errorAt(path, 'pool-full', message, hint)];
  }

  private notChecked(): Finding[] {
    return [...this.index.unread].map(words =>
      warningAt(
        '',
        'not-checked',
        `Not checked: whether ${words} use the same things, as they cannot be listed.`,
      ),
    );
  }
}
