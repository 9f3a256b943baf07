import {
  type ApplicationSet,
  type ArgoCdCluster,
  type ArgoCdHook,
  type ArgoCdStatus,
  type ArgoCdUnread,
  type Evidence,
  type FleetEntry,
  type LabelledComponent,
  type LiveResource,
  type Profile,
  type ResourceRef,
  componentsOf,
  conditionsOf,
  formatResourceRef,
  latestOf,
  versionOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { ArgoCdIndex } from '../../indexes/argoCd/ArgoCdIndex';
import type { Registry, TargetProfile } from '../../registry/Registry';
import type { Target } from '../../registry/Target';
import { isReady } from '../isReady';
import { ClusterClock } from './ClusterClock';
import { ClusterEvaluation } from './ClusterEvaluation';
import { followContestedNames } from './followContestedNames';

type SetComponents = Map<ApplicationSet, LabelledComponent[]>;

/** With `unread`, the rest is the last that was known, or absent. */
export type NamedCluster = {
  unread?: ArgoCdUnread;
  status?: ArgoCdStatus;
};

/** Says what Argo CD makes of each cluster, and touches a resource when that changes. It makes no request. */
export class ArgoCdStatuses {
  private readonly clocks = new Map<string, ClusterClock>();
  private readonly setComponents = new WeakMap<
    object,
    Map<ArgoCdHook, SetComponents>
  >();
  private readonly appliedAt = new WeakMap<LiveResource, number | undefined>();

  constructor(
    private readonly registry: Registry,
    private readonly fleet: FleetIndex,
  ) {
    for (const index of new Set(registry.targets.map(({ argoCd }) => argoCd))) {
      index.on('clusters', names => this.touch(index, this.refsNamed(names)));
      index.on('setError', () =>
        this.touch(
          index,
          this.refsNamed().filter(
            ref => this.clocks.get(formatResourceRef(ref))?.troubled,
          ),
        ),
      );
    }
    followContestedNames(registry, fleet);
    fleet.subscribe(refs =>
      refs
        .filter(ref => !fleet.get(ref))
        .forEach(ref => this.clocks.delete(formatResourceRef(ref))),
    );
  }

  evidenceOf(entry: FleetEntry): Pick<Evidence, 'argoCd' | 'argoCdUnread'> {
    const { ref, live, merged, proposals } = entry;
    const served = this.registry.resolve(ref);
    const { target, profile } = served;
    const { unread, wasRead, namespaces } = target.argoCd;
    if (!profile.argoCd) {
      return profile.components ? { argoCdUnread: 'other-platform' } : {};
    }
    if (!wasRead) {
      return { argoCdUnread: unread };
    }
    const cluster = profile.argoCd.cluster(
      // Anyone can write a status into a file.
      live ?? { ...(merged ?? proposals[0]).manifest, status: undefined },
      { related: target.cluster.related(ref.profile) },
    );
    if (!namespaces.includes(cluster.namespace)) {
      return { argoCdUnread: 'not-installed' };
    }
    const key = formatResourceRef(ref);
    const clock = this.clocks.get(key) ?? new ClusterClock();
    this.clocks.set(key, clock);
    const now = Date.now();
    // An outage proves nothing, so it counts like a change that is not in effect yet.
    const appliedAt =
      live && !unread ? this.appliedAtOf(live, profile) : undefined;
    clock.begin(versionOf(live), appliedAt, now);
    const status = this.evaluate(
      served,
      profile.argoCd,
      ref.name,
      target.argoCd.contested.has(ref.name)
        ? { ...cluster, identified: false, contested: true }
        : cluster,
      clock,
      now,
    );
    return {
      argoCdUnread: unread,
      argoCd: {
        ...status,
        about: versionOf(live),
        // Their clocks start once the registration is in effect.
        ...(appliedAt === undefined && {
          problems: undefined,
          expiresAt: undefined,
        }),
      },
    };
  }

  /**
   * What Argo CD has under a name, whether or not a resource registers it. Whose
   * cluster that is, is for the caller to know.
   * The components that have an Application count as switched on.
   */
  clusterNamed(served: TargetProfile, name: string): NamedCluster {
    const { target, profile } = served;
    const { unread, wasRead, namespaces } = target.argoCd;
    if (!profile.argoCd || !wasRead) {
      return { unread: unread ?? 'not-installed' };
    }
    const trees = target.argoCd.treesOf(name);
    const enabled = [...this.setsOf(target, profile.argoCd)]
      .filter(([set]) => trees.some(each => each.set === set))
      .flatMap(([, components]) => components.map(({ id }) => id));
    const cluster: ArgoCdCluster = {
      identified: true,
      namespace: namespaces[0],
      labels: {},
      annotations: {},
      foreignPrefix: '',
      enabled,
    };
    const now = Date.now();
    const clock = new ClusterClock();
    // As if its last change were long past.
    clock.begin(name, 1, now);
    return {
      unread,
      status: this.evaluate(served, profile.argoCd, name, cluster, clock, now),
    };
  }

  private evaluate(
    { target }: TargetProfile,
    hook: ArgoCdHook,
    name: string,
    cluster: ArgoCdCluster,
    clock: ClusterClock,
    now: number,
  ): ArgoCdStatus {
    const { argoCd, config } = target;
    return new ClusterEvaluation({
      name,
      cluster,
      components: hook.components,
      sets: this.setsOf(target, hook),
      trees: cluster.identified ? argoCd.treesOf(name) : [],
      stale: Boolean(argoCd.unread),
      url: config.argoCd.url,
      clock,
      patience: config.patience,
      now,
    }).status();
  }

  private setsOf(
    { argoCd: { sets } }: Target,
    hook: ArgoCdHook,
  ): SetComponents {
    const byHook =
      this.setComponents.get(sets) ?? new Map<ArgoCdHook, SetComponents>();
    const known =
      byHook.get(hook) ??
      new Map(sets.map(set => [set, componentsOf(set, hook.components)]));
    this.setComponents.set(sets, byHook.set(hook, known));
    return known;
  }

  private appliedAtOf(
    live: LiveResource,
    profile: Profile,
  ): number | undefined {
    if (!this.appliedAt.has(live)) {
      const changed = latestOf(
        conditionsOf(live).map(each => each.lastTransitionTime),
      );
      const time = Date.parse(changed ?? '') || Date.now();
      this.appliedAt.set(live, isReady(live, profile) ? time : undefined);
    }
    return this.appliedAt.get(live);
  }

  private refsNamed(names?: string[]): ResourceRef[] {
    const ids = this.registry.profiles
      .filter(({ argoCd }) => argoCd)
      .map(({ id }) => id);
    const entries = names
      ? names.flatMap(name => ids.flatMap(id => this.fleet.named(id, name)))
      : this.fleet.all().filter(({ ref }) => ids.includes(ref.profile));
    return entries.map(({ ref }) => ref);
  }

  private touch(index: ArgoCdIndex, refs: ResourceRef[]): void {
    const own = refs.filter(
      ref => this.registry.target(ref.target).argoCd === index,
    );
    if (own.length) {
      this.fleet.touch(own);
    }
  }
}
