import {
  type Profile,
  type ResourceRef,
  type ShownPhase,
  formatResourceRef,
  parseResourceRef,
  isOutage,
  isPartOfAnother,
  isSettled,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { chunk, memoize } from 'lodash';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { digestOf } from '../digestOf';
import { type Target, statesOf } from '../registry/Target';
import type { Services } from '../status/Services';
import { evaluateAgainstHeard } from './evaluateAgainstHeard';
import { type Observation, evaluateObservation } from './evaluateObservation';
import { faultsOf, faultsOverIn } from './faultsOf';
import { type Message, messageFor } from './messageFor';
import type { NotificationStore, StoredState } from './NotificationStore';

type Snapshot = {
  resource: string;
  seen: Observation;
  /** What has to differ for a snapshot to be worth recording. */
  fingerprint: string | undefined;
  /** Whether what looks ready may yet turn out to be waiting to be pruned. */
  mayBePruned: boolean;
  message(cause?: string): Message | undefined;
};

const STATES: Partial<Record<ShownPhase, Observation['state']>> = {
  Ready: 'ready',
  Exists: 'exists',
  Blocked: 'blocked',
};
const RESOURCES_PER_TURN = 50;

/**
 * Records when resources become ready or blocked. A replica writes only when its
 * own view changes, so two that disagree do not take turns at correcting each other.
 */
export class Notifier {
  /** By source, which is a target and a profile. */
  private readonly touchedIn = memoize((_source: string) => new Set<string>());
  private readonly started = new Set<string>();
  private readonly fingerprints = new Map<string, string>();

  constructor(
    private readonly services: Services<
      'registry' | 'fleet' | 'diagnoses' | 'entities'
    >,
    private readonly store: NotificationStore,
  ) {
    services.fleet.subscribe(refs => refs.forEach(ref => this.touch(ref)));
    services.fleet.all().forEach(({ ref }) => this.touch(ref));
  }

  async review(): Promise<void> {
    for (const target of this.services.registry.targets) {
      for (const profile of this.services.registry.profiles) {
        await this.reviewSource(target, profile);
      }
    }
  }

  private touch(ref: ResourceRef): void {
    this.touchedIn(`${ref.target}/${ref.profile}`).add(formatResourceRef(ref));
  }

  private async reviewSource(target: Target, profile: Profile): Promise<void> {
    // Nobody is notified of stale data. What is touched meanwhile waits.
    if (statesOf(target, profile.id).some(state => state !== 'current')) {
      return;
    }
    const source = `${target.config.id}/${profile.id}`;
    const starting = !this.started.has(source);
    const isBaseline = starting && !(await this.store.hasBaseline(source));
    // Every registered cluster would be taken in as on its way, and then told of as ready.
    if (isBaseline && profile.argoCd && isOutage(target.argoCd.unread)) {
      return;
    }
    // Some may have gone while no replica ran.
    const known = starting ? await this.store.resourcesOf(source) : [];
    const touched = this.touchedIn(source);

    for (const resources of chunk(
      [...new Set([...touched, ...known])],
      RESOURCES_PER_TURN,
    )) {
      resources.forEach(resource => touched.delete(resource));
      try {
        const snapshots = resources
          .flatMap(resource => this.snapshotOf(resource) ?? [])
          .filter(
            ({ resource, fingerprint, mayBePruned }) =>
              (isBaseline || !mayBePruned) &&
              (starting || fingerprint !== this.fingerprints.get(resource)),
          );
        await this.record(snapshots, isBaseline);
      } catch (error) {
        resources.forEach(resource => touched.add(resource));
        throw error;
      }
      await yieldTurn();
    }
    if (isBaseline) {
      await this.store.markBaseline(source);
    }
    this.started.add(source);
  }

  private snapshotOf(resource: string): Snapshot | undefined {
    const { fleet, diagnoses } = this.services;
    const ref = parseResourceRef(resource);
    const entry = ref && fleet.get(ref);
    if (entry && isPartOfAnother(entry)) {
      return undefined;
    }
    const evidence = entry && diagnoses.evidenceOf(entry);
    const summary = entry && diagnoses.summaryOf(entry, evidence);
    const { uid, resourceVersion } = entry?.live?.metadata ?? {};
    const lastUid = this.fingerprints.get(resource)?.split(',')[0] || undefined;
    const state = summary
      ? (STATES[shownPhase(summary)] ?? 'underway')
      : 'gone';
    const faults = faultsOf(summary?.diagnosis, evidence?.argoCd);
    const byArgoCd =
      evidence?.argoCd &&
      !evidence.argoCdUnread &&
      (state === 'ready' || summary?.registered)
        ? true
        : undefined;
    const over =
      byArgoCd && state === 'blocked' ? faultsOverIn(evidence?.argoCd) : [];
    return {
      resource,
      seen: {
        state,
        faults,
        over,
        byArgoCd,
        uid: entry ? uid : lastUid,
        resourceVersion,
        at: Date.now(),
      },
      fingerprint:
        summary &&
        [
          uid,
          state,
          byArgoCd,
          ...faults.map(({ id }) => id),
          '',
          ...over,
        ].join(),
      mayBePruned: Boolean(
        entry &&
        isSettled(summary) &&
        diagnoses.missingFiles.isUndecided(entry),
      ),
      message: cause =>
        entry &&
        evidence &&
        summary &&
        messageFor({ entry, evidence, summary, cause }, this.services),
    };
  }

  private async record(
    snapshots: Snapshot[],
    isBaseline: boolean,
  ): Promise<void> {
    if (!snapshots.length) {
      return;
    }
    const stored = await this.store.read(
      snapshots.map(({ resource }) => resource),
    );
    const quiet = new Set(
      snapshots.filter(({ resource }) => isBaseline && !stored.has(resource)),
    );
    await this.store.addAll(
      [...quiet].flatMap(({ resource, seen }) => {
        const told = evaluateObservation(seen, undefined, true)?.told;
        return told ? [{ resource, told }] : [];
      }),
    );

    for (const snapshot of snapshots) {
      const { resource, fingerprint } = snapshot;
      if (!quiet.has(snapshot)) {
        await this.save(snapshot, stored.get(resource));
      }
      if (fingerprint) {
        this.fingerprints.set(resource, fingerprint);
      } else {
        this.fingerprints.delete(resource);
      }
    }
  }

  private async save(
    snapshot: Snapshot,
    last: StoredState | undefined,
  ): Promise<void> {
    const { resource, seen } = snapshot;
    const next = evaluateAgainstHeard(seen, last);
    if (!next) {
      return;
    }
    const { cause, delayMs = 0 } = next.news ?? {};
    const message = next.news && snapshot.message(cause);
    const queued = message && {
      message,
      cause: cause && digestOf([message.recipients, cause]),
      dueAt: Date.now() + delayMs,
    };
    const revision = last?.revision ?? 0;
    if (!(await this.store.write(resource, revision, next, queued))) {
      const stored = await this.store.read([resource]);
      await this.save(snapshot, stored.get(resource));
    }
  }
}
