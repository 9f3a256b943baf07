import {
  type GroupResource,
  READS,
  type ResourceType,
  type Right,
  VIEWER_ACCOUNT,
  describeRights,
  isDangerous,
  isWatchable,
  readsAnyOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { differenceBy, memoize, uniqBy } from 'lodash';
import type { ClusterAccess } from '../../config/readTargets';
import { Account, EVENTS } from '../../kubernetes/Account';
import type { Registry } from '../../registry/Registry';
import { type Target, serves } from '../../registry/Target';

/** The least that an API server grants. */
export const TOKEN_SECONDS = 600;

// No namespace can have this name, so the rights in it are the cluster-wide ones.
const NO_NAMESPACE = 'no.namespace';

type Viewer = {
  token: string;
  account: Account;
  /** What it can do that a card's token must not, in words. */
  excess?: string;
  canWatch(type: ResourceType): boolean;
};

// A new connection would run a kubeconfig's credential plugin again for every card.
const backendIn = memoize((access: ClusterAccess) => new Account(access));

/** The viewer accounts in a target's cluster. */
export class Viewers {
  /** The kinds of which the backend shows each caller only a share. */
  readonly guarded: GroupResource[];
  private readonly backend: Account;

  /** @param parts - the composed kinds that repeat a served resource's spec */
  constructor(
    private readonly target: Target,
    private readonly registry: Registry,
    parts: GroupResource[],
  ) {
    const served = registry.profiles.flatMap(({ type, related = [] }) => [
      type,
      ...related.map(each => each.type),
    ]);
    this.guarded = uniqBy(
      [...served, ...parts, EVENTS, { ...EVENTS, group: 'events.k8s.io' }].map(
        ({ group, plural }) => ({ group, plural }),
      ),
      ({ group, plural }) => `${plural}.${group}`,
    );
    this.backend = backendIn(target.config.kubernetes);
  }

  /** Has a token made, and asks the API server what it is good for. Throws when that does not answer. */
  async signIn(namespace: string): Promise<Viewer | { refusal: string }> {
    const { status, body, message } = await this.backend.ask<{
      status: { token: string };
    }>(
      `/api/v1/namespaces/${encodeURIComponent(namespace)}/serviceaccounts/${VIEWER_ACCOUNT}/token`,
      { spec: { expirationSeconds: TOKEN_SECONDS } },
    );
    if (status === 403) {
      return { refusal: 'the backend may not request its token' };
    }
    if (status === 404) {
      return { refusal: 'it does not exist' };
    }
    if (!body?.status.token) {
      throw new Error(message);
    }
    const { token } = body.status;
    const account = new Account(this.target.config.kubernetes, token);
    const { guarded } = this;
    const [inside, clusterWide, kinds] = await Promise.all([
      account.review.rightsIn(namespace, guarded),
      account.review.rightsIn(NO_NAMESPACE, guarded),
      this.readableKinds(),
    ]);
    const isOn = (right: Right, { group, plural }: ResourceType): boolean =>
      right.group === group && right.resource === plural;
    const excess = [
      // Clusters give every account some harmless rights.
      ...clusterWide
        .filter(right => isDangerous(right) || readsAnyOf(right, guarded))
        .map(right => ({ ...right, namespace: 'every namespace' })),
      ...differenceBy(inside, clusterWide, ({ verb, group, resource, name }) =>
        [verb, group, resource, name].join(' '),
      ).filter(
        right =>
          isDangerous(right) ||
          !READS.includes(right.verb) ||
          !kinds.some(type => isOn(right, type)),
      ),
    ];
    return {
      token,
      account,
      excess: describeRights(excess, []),
      canWatch: type =>
        ['list', 'watch'].every(verb =>
          inside.some(
            right => right.verb === verb && !right.name && isOn(right, type),
          ),
        ),
    };
  }

  /** The backend shows nothing of a kind that no target serves in this cluster, so that must not be installed. */
  private async readableKinds(): Promise<ResourceType[]> {
    const { profiles, targets } = this.registry;
    const here = targets.filter(each => each.cluster === this.target.cluster);
    const kinds = await Promise.all(
      profiles.filter(isWatchable).map(async profile => {
        const isServed = here.some(({ config }) => serves(config, profile));
        return isServed || !(await this.backend.isServed(profile.type))
          ? [profile.type]
          : [];
      }),
    );
    return kinds.flat();
  }
}
