import type { LoggerService } from '@backstage/backend-plugin-api';
import type { JsonObject } from '@backstage/types';
import {
  type Evidence,
  type FleetEntry,
  type Probe,
  type ResourceRef,
  type Summary,
  differingFields,
  formatResourceRef,
  summarize,
  versionOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isEqual, memoize } from 'lodash';
import pLimit from 'p-limit';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { repositoryKey } from '../../indexes/argoCd/folderKey';
import { inTurns } from '../../inTurns';
import { memoizeReads } from '../../kubernetes/Sources';
import type { Registry } from '../../registry/Registry';
import type { Target } from '../../registry/Target';
import { toTimestamp } from '../../toTimestamp';
import type { ArgoCdStatuses } from '../argoCd/ArgoCdStatuses';
import { type MaySee, syncFailureOf } from './syncFailureOf';
import type { ClaimIndex } from '../claims/ClaimIndex';
import { indexedEvidenceOf } from './indexedEvidenceOf';
import { MissingFiles, lacksFile } from './MissingFiles';
import { ProbeReports } from './ProbeReports';

const TICK_MS = 1_000;
const READS_AT_ONCE = 4;

// However many resources wait, ten a second are probed at most.
const MS_PER_PROBED = 100;

/** What is remembered of a resource that is not settled. */
type Unsettled = {
  ref: ResourceRef;
  /** Which spec the cluster lacks, or none if it lacks the file's removal, and since when. */
  unapplied?: { spec?: JsonObject; live: boolean; since: number };
  probed?: ProbeReports;
  expiresAt?: number;
};

type Change = { ref: ResourceRef; at: number };

function isAbout(
  unapplied: Unsettled['unapplied'],
  entry: FleetEntry,
): boolean {
  return (
    unapplied?.live === Boolean(entry.live) &&
    isEqual(unapplied.spec, entry.merged?.manifest.spec)
  );
}

/**
 * Says how each resource is doing. It gathers the evidence that takes time or
 * requests, and touches a resource when that, or time alone, changes its status.
 * A healthy resource costs it nothing between two changes.
 */
export class Diagnoses {
  readonly missingFiles: MissingFiles;

  private readonly unsettled = new Map<string, Unsettled>();
  private readonly changed = new Map<string, Change>();
  private sources = '';
  private readonly probedAt = new Map<Target, number>();

  constructor(
    private readonly registry: Registry,
    private readonly fleet: FleetIndex,
    private readonly claims: ClaimIndex,
    private readonly argoCd: ArgoCdStatuses,
    private readonly logger: LoggerService,
  ) {
    this.missingFiles = new MissingFiles(registry, fleet);
    fleet.subscribe(refs =>
      refs.forEach(ref =>
        this.changed.set(formatResourceRef(ref), { ref, at: Date.now() }),
      ),
    );
    for (const { config, argoCd: index } of registry.targets) {
      const prefix = `${repositoryKey(config.repository)} `;
      index.on('folders', keys => {
        if (keys.some(key => key.startsWith(prefix))) {
          const waiting = [...this.unsettled.values()].filter(
            ({ ref, unapplied }) => unapplied && ref.target === config.id,
          );
          fleet.touch(waiting.map(({ ref }) => ref));
        }
      });
    }
  }

  /**
   * Makes no request.
   *
   * @param maySee - for one reader. By default it tells only what all readers of the resource may know.
   */
  evidenceOf(entry: FleetEntry, maySee?: MaySee): Evidence {
    return {
      ...indexedEvidenceOf(entry, this.registry, this.claims),
      ...this.gatheredOn(entry, maySee),
      ...this.argoCd.evidenceOf(entry),
    };
  }

  /** The one status for the card, the fleet page, notifications and the CLI. */
  summaryOf(
    entry: FleetEntry,
    evidence: Evidence = this.evidenceOf(entry),
    at: number = Date.now(),
  ): Summary | undefined {
    const { target, profile } = this.registry.resolve(entry.ref);
    // While the cluster cannot be seen, waiting proves nothing, so time stands still.
    const now = target.cluster.served(profile.id).failingSince ?? at;
    return summarize({ ...evidence, live: entry.live }, profile.status, now);
  }

  /** Returns a function that stops it. Not a scheduled task, each of whose runs is traced. */
  start(): () => void {
    const unlessRunning = (work: () => Promise<void>): (() => void) => {
      let running: Promise<unknown> | undefined;
      return () => {
        running ??= work()
          .catch(error => this.logger.error('Cannot gather evidence', error))
          .finally(() => (running = undefined));
      };
    };
    const timers = [
      () => this.review(),
      () => this.probe(),
      () => this.missingFiles.lookUp(),
    ].map(work => setInterval(unlessRunning(work), TICK_MS));
    return () => timers.forEach(clearInterval);
  }

  /** Every row of the fleet asks, so a fault in a module's code must stay with its resource. */
  private probesFor({ ref, live }: FleetEntry): Probe[] {
    const { target, profile } = this.registry.resolve(ref);
    try {
      return (
        (live &&
          profile.probes?.(live, {
            related: target.cluster.related(ref.profile),
          })) ??
        []
      );
    } catch (error) {
      this.logger.error(
        `Cannot probe ${formatResourceRef(ref)}`,
        error as Error,
      );
      return [];
    }
  }

  private gatheredOn(
    entry: FleetEntry,
    maySee?: MaySee,
  ): Pick<
    Evidence,
    'unappliedSince' | 'syncFailure' | 'seen' | 'probing' | 'noFile'
  > {
    const { unapplied, probed } =
      this.unsettled.get(formatResourceRef(entry.ref)) ?? {};
    const { profile } = entry.ref;
    const { repository, cluster, config } = this.registry.target(
      entry.ref.target,
    );
    const { retry, sync } = config.patience;
    const patience =
      !entry.live && cluster.served(profile).deniedSince ? retry : sync;
    // While Git is down, the cluster may be the one that is ahead.
    const trusted =
      unapplied &&
      isAbout(unapplied, entry) &&
      (repository.state === 'current' ||
        (repository.currentAt ?? 0) - unapplied.since >= patience * 1000);
    const reports =
      probed?.version === versionOf(entry.live) ? probed : undefined;
    // Which probes there are depends on the related resources.
    const probing =
      !cluster.hasReadRelated(profile) ||
      (!reports?.complete && this.probesFor(entry).length > 0);
    return {
      unappliedSince: trusted ? toTimestamp(unapplied.since) : undefined,
      syncFailure: trusted
        ? syncFailureOf(
            entry,
            { registry: this.registry, fleet: this.fleet },
            maySee,
          )
        : undefined,
      seen: reports?.seen,
      probing: probing || undefined,
      noFile: this.missingFiles.of(entry),
    };
  }

  private async review(): Promise<void> {
    const sources = this.describeSources();
    const due = [...this.unsettled.values()].filter(
      ({ expiresAt = Infinity }) =>
        sources !== this.sources || expiresAt <= Date.now(),
    );
    this.sources = sources;
    if (due.length) {
      this.fleet.touch(due.map(({ ref }) => ref));
    }

    const behind = new Set<Target>();
    await inTurns([...this.changed], ([key, change]) => {
      this.changed.delete(key);
      try {
        this.examine(key, change, behind);
      } catch (error) {
        this.logger.error(`Cannot examine ${key}`, error as Error);
      }
    });
    // A sync can be quicker than our next look at Git. The poll reports a failure that lasts.
    behind.forEach(({ repository }) =>
      repository.refresh().catch(() => undefined),
    );
  }

  private describeSources(): string {
    return this.registry.targets
      .flatMap(({ repository, cluster, argoCd }) => [
        repository.state,
        argoCd.unread,
        ...cluster
          .allServed()
          .map(({ state, deniesKind }) => `${state} ${deniesKind}`),
      ])
      .join();
  }

  private examine(key: string, { ref, at }: Change, behind: Set<Target>): void {
    const entry = this.fleet.get(ref);
    if (!entry) {
      this.unsettled.delete(key);
      return;
    }
    const { target, profile } = this.registry.resolve(ref);
    const { answering } = target.cluster.served(ref.profile);
    const { merged, live } = entry;
    const evidence = this.evidenceOf(entry);
    const lacking = merged
      ? !live ||
        differingFields({ ...evidence, live }, profile.status).length > 0
      : evidence.noFile === 'removed';

    const earlier = this.unsettled.get(key);
    const next: Unsettled = { ref };
    if (lacking && isAbout(earlier?.unapplied, entry)) {
      next.unapplied = earlier?.unapplied;
    } else if (lacking && answering && target.repository.state === 'current') {
      const spec = merged?.manifest.spec;
      next.unapplied = { spec, live: Boolean(live), since: Date.now() };
      behind.add(target);
    }
    if (!earlier && evidence.noFile) {
      behind.add(target);
    }
    if (this.probesFor(entry).length) {
      const version = versionOf(entry.live);
      next.probed =
        earlier?.probed?.version === version
          ? earlier.probed
          : new ProbeReports(version);
    }
    this.unsettled.set(key, next);
    // Subscribers saw the status at the time of the change, so a deadline that has passed since still needs a touch.
    const { expiresAt } =
      this.summaryOf(entry, { ...evidence, ...this.gatheredOn(entry) }, at) ??
      {};
    next.expiresAt = answering ? expiresAt : undefined;
    // These are to be evaluated again when a source comes or goes.
    const dependent = lacksFile(entry) || evidence.waitsFor?.length;
    if (!lacking && !next.probed && !expiresAt && !dependent) {
      this.unsettled.delete(key);
    }
  }

  private async probe(): Promise<void> {
    const limit = pLimit(READS_AT_ONCE);
    // Many resources have the same probes.
    const readerOf = memoize(({ sources }: Target) =>
      memoizeReads(read => limit(() => sources.read(read))),
    );
    const waiting = [...this.unsettled.values()].filter(({ probed }) => probed);
    const due = this.registry.targets.filter(target => {
      const pause = Math.max(
        target.config.patience.retry * 1000,
        waiting.length * MS_PER_PROBED,
      );
      return Date.now() - (this.probedAt.get(target) ?? 0) >= pause;
    });
    await Promise.all(
      waiting.map(async ({ ref, probed }) => {
        const { target } = this.registry.resolve(ref);
        const entry = this.fleet.get(ref);
        if (!entry || !probed || !due.includes(target)) {
          return;
        }
        if (target.cluster.served(ref.profile).state !== 'current') {
          probed.skipRound();
          return;
        }
        this.probedAt.set(target, Date.now());
        const probes = this.probesFor(entry);
        const answers = await Promise.all(
          probes.map(({ read }) => readerOf(target)(read)),
        );
        if (
          probed.take(probes, answers, target.config.patience.silence * 1000)
        ) {
          this.fleet.touch([ref]);
        }
      }),
    );
  }
}
