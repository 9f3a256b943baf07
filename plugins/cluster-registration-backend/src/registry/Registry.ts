import { InputError, ServiceUnavailableError } from '@backstage/errors';
import {
  type Profile,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { EventEmitter } from 'node:events';
import type { Caller } from '../auth/Caller';
import { type Target, serves, statesOf } from './Target';

export type TargetProfile = { target: Target; profile: Profile };

/** What a request is about, and who makes it. Resolved once for the request. */
export type Scope = TargetProfile & { caller: Caller };

/** One that is left out means the first. */
type Ids = { target?: string; profile?: string };

function choose<T>(
  field: string,
  id: string | undefined,
  items: T[],
  idOf: (item: T) => string,
): T {
  const chosen = items.find(item => !id || idOf(item) === id);
  if (chosen) {
    return chosen;
  }
  throw new InputError(
    items.length
      ? `${field}: There is no ${field} ${JSON.stringify(id)}. ${suggest(id ?? '', items.map(idOf))}`
      : `No ${field} is configured. Add one under clusterRegistration.${field}s.`,
  );
}

/** The targets, and the profiles that they serve. */
export class Registry extends EventEmitter<{
  /** A target's repository or cluster was read, and differs under these name keys. */
  read: [keys: string[]];
  /** The profile of this id, or one of its related resources, has changed. */
  profile: [id: string];
}> {
  readonly targets: Target[] = [];
  /** The served ones, the default one first. */
  readonly profiles: Profile[] = [];
  /** Why each configured profile that is not served is not, by its id. */
  readonly unserved = new Map<string, string>();
  /** Set if one of those has no usable id. There is then no telling which resources are its, so the fleet is never complete. */
  profilesPending = false;

  /** Adds a profile, or replaces the one of its id. */
  serve(profile: Profile): void {
    const at = this.profiles.findIndex(({ id }) => id === profile.id);
    this.profiles[at < 0 ? this.profiles.length : at] = profile;
    const serving = this.targets.filter(({ config }) =>
      serves(config, profile),
    );
    for (const { cluster, repository } of this.targets) {
      cluster.serve(
        profile,
        serving.some(target => target.cluster === cluster),
      );
      repository.serve(profile);
    }
    this.emit('profile', profile.id);
    for (const { repository } of this.targets) {
      if (repository.stateOf(profile.id) !== repository.state) {
        // The next poll tries again, and reports the failure if it lasts.
        repository.refresh().catch(() => undefined);
      }
    }
  }

  /** The first one, unless an id is given. */
  target(id?: string): Target {
    return choose('target', id, this.targets, ({ config }) => config.id);
  }

  /** The first one, unless an id is given. */
  profile(id?: string): Profile {
    const problem = this.unserved.get(id ?? '');
    if (problem) {
      throw new ServiceUnavailableError(
        `The profile "${id}" is not served. ${problem}`,
      );
    }
    return choose('profile', id, this.profiles, each => each.id);
  }

  /** The profile has the target's own schema and components. */
  resolve(ids: Ids): TargetProfile {
    const target = this.target(ids.target);
    const served = this.profile(ids.profile);
    return { target, profile: served.byTarget?.[target.config.id] ?? served };
  }

  scope(ids: Ids, caller: Caller): Scope {
    return { ...this.resolve(ids), caller };
  }

  /** Whether every profile is served, and every source has been read for it at least once. */
  get complete(): boolean {
    return (
      !this.profilesPending &&
      this.profiles.every(({ id }) => this.completeFor(id))
    );
  }

  /** Whether it is known which resources this profile has. One that is not configured has none. */
  completeFor(profile: string): boolean {
    if (!this.profiles.some(({ id }) => id === profile)) {
      return !this.profilesPending;
    }
    return this.targets.every(
      target => !statesOf(target, profile).includes('unread'),
    );
  }
}
