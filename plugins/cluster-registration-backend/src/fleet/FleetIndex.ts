import { InputError } from '@backstage/errors';
import {
  type Fleet,
  type FleetEntry,
  type LiveResource,
  type Profile,
  type ResourceRef,
  competeForName,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { TargetConfig } from '../config/readTargets';
import type { World } from '../world/World';
import type { ClusterIndex } from './ClusterIndex';
import { nameKey } from './nameKey';
import type { RepositoryIndex } from './RepositoryIndex';

export type Target = {
  config: TargetConfig;
  repository: RepositoryIndex;
  /** Shared by the targets that sync to the same cluster. */
  cluster: ClusterIndex;
  world: World;
};

function choose<T>(
  field: string,
  id: string | undefined,
  byId: Map<string, T>,
): T {
  const known = [...byId.keys()];
  const chosen = byId.get(id || known[0]);
  if (chosen) {
    return chosen;
  }
  throw new InputError(
    known.length
      ? `${field}: There is no ${field} ${JSON.stringify(id)}. ${suggest(id ?? '', known)}`
      : `No ${field} is configured. Add one under clusterRegistration.${field}s.`,
  );
}

/** Joins Git, open pull requests and the clusters. All of it can be rebuilt from them. */
export class FleetIndex implements Fleet {
  constructor(
    readonly targets: Target[],
    readonly profiles: Profile[],
  ) {}

  /** The first one, unless an id is given. */
  target(id?: string): Target {
    return choose(
      'target',
      id,
      new Map(this.targets.map(each => [each.config.id, each])),
    );
  }

  /** The first one, unless an id is given. */
  profile(id?: string): Profile {
    return choose(
      'profile',
      id,
      new Map(this.profiles.map(each => [each.id, each])),
    );
  }

  /** Whether every source has been read at least once. */
  get complete(): boolean {
    return this.targets.every(
      ({ repository, cluster }) =>
        repository.state !== 'unread' &&
        this.profiles.every(({ id }) => cluster.served(id).state !== 'unread'),
    );
  }

  /** The sources whose content may be old or missing, in words. */
  unreachable(profile: string): string[] {
    const sources = this.targets.flatMap(({ config, repository, cluster }) => [
      ...(repository.state === 'current'
        ? []
        : [`the repository ${config.repository}`]),
      ...(cluster.served(profile).state === 'current'
        ? []
        : [`the cluster ${config.kubernetes.cluster}`]),
    ]);
    return [...new Set(sources)];
  }

  unchecked(profile: string): string[] {
    const pulls = this.targets.flatMap(({ repository }) =>
      repository.unreadPullRequests(),
    );
    return [
      ...this.unreachable(profile),
      ...pulls.map(({ url }) => `the pull request ${url}`),
    ];
  }

  claimants(ref: ResourceRef): FleetEntry[] {
    const claim = { ref, profile: this.profile(ref.profile) };
    const { cluster } = this.target(ref.target);
    return this.profiles.flatMap(profile =>
      this.named(profile.id, ref.name).filter(entry =>
        competeForName(
          claim,
          { ref: entry.ref, profile },
          this.target(entry.ref.target).cluster === cluster,
        ),
      ),
    );
  }

  private named(profile: string, name: string): FleetEntry[] {
    const entries = this.targets.flatMap(({ repository }) =>
      repository.named(nameKey({ profile, name })).map(entry => ({ ...entry })),
    );
    for (const cluster of new Set(this.targets.map(target => target.cluster))) {
      for (const live of cluster.served(profile).named(name)) {
        this.attach(entries, live, profile, cluster);
      }
    }
    return entries;
  }

  hasFile(target: string, path: string): boolean {
    return this.target(target).repository.hasFile(path);
  }

  get(ref: ResourceRef): FleetEntry | undefined {
    return this.named(ref.profile, ref.name).find(
      entry =>
        entry.ref.target === ref.target &&
        entry.ref.namespace === ref.namespace,
    );
  }

  all(): FleetEntry[] {
    const keys = this.targets.flatMap(({ repository, cluster }) => [
      ...repository.nameKeys(),
      ...this.profiles.flatMap(({ id }) =>
        Array.from(cluster.served(id).names(), name =>
          nameKey({ profile: id, name }),
        ),
      ),
    ]);
    return [...new Set(keys)].flatMap(key => {
      const [profile, name] = key.split('/');
      return this.named(profile, name);
    });
  }

  /** A live resource belongs to the target that has its file, else to one that grants its namespace. */
  private attach(
    entries: FleetEntry[],
    live: LiveResource,
    profile: string,
    cluster: ClusterIndex,
  ): void {
    const { name, namespace } = live.metadata;
    const candidates = this.targets
      .filter(target => target.cluster === cluster)
      .map(({ config }) => config);
    const inGit = entries.find(
      ({ ref }) =>
        ref.namespace === namespace &&
        candidates.some(({ id }) => id === ref.target),
    );
    if (inGit) {
      inGit.live = live;
      return;
    }
    const target =
      candidates.find(({ access }) =>
        access.some(rule => rule.namespaces.includes(namespace ?? '')),
      ) ?? candidates[0];
    entries.push({
      ref: { target: target.id, profile, namespace, name },
      proposals: [],
      live,
    });
  }
}
