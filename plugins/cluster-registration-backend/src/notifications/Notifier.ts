import type { NotificationSendOptions } from '@backstage/plugin-notifications-node';
import {
  type ResourceRef,
  type ShownPhase,
  formatResourceRef,
  parseResourceRef,
  isPartOfAnother,
  isSettled,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { chunk } from 'lodash';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import type { Target } from '../registry/Target';
import type { Services } from '../status/Services';
import { type Sighting, judgeNews } from './judgeNews';
import { messageFor } from './messageFor';
import type { NotificationStore, Remembered } from './NotificationStore';

type Look = {
  resource: string;
  seen: Sighting;
  /** What has to differ for a look to be worth recording. */
  verdict: string | undefined;
  /** Whether what looks ready may yet turn out to be waiting to be pruned. */
  doubtful: boolean;
  message(): NotificationSendOptions | undefined;
};

const STATES: Partial<Record<ShownPhase, Sighting['state']>> = {
  Ready: 'ready',
  Exists: 'exists',
  Blocked: 'blocked',
};
const RESOURCES_PER_TURN = 100;

/**
 * Records when resources become ready or blocked. A replica speaks only when its
 * own verdict changes, so two that disagree do not take turns at correcting each other.
 */
export class Notifier {
  /** By source, which is a target and a profile. */
  private readonly touched = new Map<string, Set<string>>();
  private readonly started = new Set<string>();
  private readonly verdicts = new Map<string, string>();

  constructor(
    private readonly services: Services<
      'registry' | 'fleet' | 'diagnoses' | 'entities'
    >,
    private readonly store: NotificationStore,
  ) {
    services.fleet.subscribe(refs => refs.forEach(ref => this.touch(ref)));
    services.fleet.all().forEach(({ ref }) => this.touch(ref));
  }

  /** Returns whether there is something new to send. */
  async review(): Promise<boolean> {
    let news = false;
    for (const target of this.services.registry.targets) {
      for (const { id } of this.services.registry.profiles) {
        news = (await this.reviewSource(target, id)) || news;
      }
    }
    return news;
  }

  private touch(ref: ResourceRef): void {
    const source = `${ref.target}/${ref.profile}`;
    this.touched.set(
      source,
      (this.touched.get(source) ?? new Set<string>()).add(
        formatResourceRef(ref),
      ),
    );
  }

  private async reviewSource(
    { config, repository, cluster }: Target,
    profile: string,
  ): Promise<boolean> {
    // Old data is no ground for news. What is touched meanwhile waits.
    if (
      repository.stateOf(profile) !== 'current' ||
      cluster.served(profile).state !== 'current'
    ) {
      return false;
    }
    const source = `${config.id}/${profile}`;
    const starting = !this.started.has(source);
    const takingIn = starting && !(await this.store.isTakenIn(source));
    // Some may have gone while no replica ran.
    const known = starting ? await this.store.resourcesOf(source) : [];
    const touched = this.touched.get(source) ?? new Set();

    let news = false;
    for (const resources of chunk(
      [...new Set([...touched, ...known])],
      RESOURCES_PER_TURN,
    )) {
      resources.forEach(resource => touched.delete(resource));
      try {
        const looks = resources
          .flatMap(resource => this.lookAt(resource) ?? [])
          .filter(
            ({ resource, verdict, doubtful }) =>
              (takingIn || !doubtful) &&
              (starting || verdict !== this.verdicts.get(resource)),
          );
        news = (await this.record(looks, takingIn)) || news;
      } catch (error) {
        resources.forEach(resource => touched.add(resource));
        throw error;
      }
      await yieldTurn();
    }
    if (takingIn) {
      await this.store.markTakenIn(source);
    }
    this.started.add(source);
    return news;
  }

  private lookAt(resource: string): Look | undefined {
    const { fleet, diagnoses } = this.services;
    const ref = parseResourceRef(resource);
    const entry = ref && fleet.get(ref);
    if (entry && isPartOfAnother(entry)) {
      return undefined;
    }
    const summary = entry && diagnoses.summaryOf(entry);
    const { uid, resourceVersion } = entry?.live?.metadata ?? {};
    const lastUid = this.verdicts.get(resource)?.split(',')[0] || undefined;
    const state = summary
      ? (STATES[shownPhase(summary)] ?? 'underway')
      : 'gone';
    const diagnosis = summary?.diagnosis?.id;
    return {
      resource,
      seen: {
        state,
        diagnosis,
        uid: entry ? uid : lastUid,
        resourceVersion,
        at: Date.now(),
      },
      verdict: summary && [uid, state, diagnosis].join(),
      doubtful: Boolean(
        entry &&
        isSettled(summary) &&
        diagnoses.missingFiles.isUndecided(entry),
      ),
      message: () =>
        entry && summary && messageFor(entry, summary, this.services),
    };
  }

  private async record(looks: Look[], takingIn: boolean): Promise<boolean> {
    if (!looks.length) {
      return false;
    }
    const remembered = await this.store.read(
      looks.map(({ resource }) => resource),
    );
    const quiet = new Set(
      looks.filter(({ resource }) => takingIn && !remembered.has(resource)),
    );
    await this.store.addAll(
      [...quiet].flatMap(({ resource, seen }) => {
        const told = judgeNews(seen, undefined, true)?.told;
        return told ? [{ resource, told }] : [];
      }),
    );

    let news = false;
    for (const look of looks) {
      const { resource, verdict } = look;
      news =
        (!quiet.has(look) &&
          (await this.weigh(look, remembered.get(resource)))) ||
        news;
      if (verdict) {
        this.verdicts.set(resource, verdict);
      } else {
        this.verdicts.delete(resource);
      }
    }
    return news;
  }

  private async weigh(
    look: Look,
    last: Remembered | undefined,
  ): Promise<boolean> {
    const { resource, seen } = look;
    const judged = judgeNews(seen, last?.told, false);
    if (!judged) {
      return false;
    }
    const message = judged.isNews ? look.message() : undefined;
    if (
      await this.store.write(
        resource,
        last?.revision ?? 0,
        judged.told,
        message,
      )
    ) {
      return Boolean(message);
    }
    return this.weigh(look, (await this.store.read([resource])).get(resource));
  }
}
