import { ServiceUnavailableError } from '@backstage/errors';
import {
  VIEWER_ACCOUNT,
  type ViewerTokenResponse,
  isWatchable,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { isGranted } from '../../auth/access';
import { reasonOf } from '../../reasonOf';
import type { Scope } from '../../registry/Registry';
import type { Services } from '../Services';
import { TOKEN_SECONDS } from '../viewer/Viewers';
import type { ResourceScope } from './resourceScope';

/** Whether a target that is closed to the caller grants this namespace too, or has a resource in it. */
function isShared(
  namespace: string,
  { target, caller }: Scope,
  { registry, fleet }: Services<'registry' | 'fleet'>,
): boolean {
  const closed = registry.targets
    .filter(each => each.cluster === target.cluster)
    .map(({ config }) => config)
    .filter(config => !caller.maySee(config, { namespace }));
  const ids = new Set(closed.map(({ id }) => id));
  return (
    closed.some(config => isGranted(config, namespace)) ||
    (ids.size > 0 &&
      (!registry.complete ||
        fleet
          .all()
          .some(
            ({ ref }) => ref.namespace === namespace && ids.has(ref.target),
          )))
  );
}

/** A token for the resource's namespace, if the backend would show the caller all that it reads. */
export async function viewerToken(
  scope: ResourceScope,
  services: Services<'registry' | 'fleet' | 'viewersOf'>,
): Promise<ViewerTokenResponse> {
  const { target, profile, caller } = scope;
  const { namespace } = scope.ref;
  if (!namespace || !isWatchable(profile)) {
    return {
      reason: `A ${profile.type.kind} has no namespace, or has fields that are not shown.`,
    };
  }
  // A token cannot follow a condition: the next resource in the namespace may be another's.
  if (!caller.policy.readsWithoutCondition) {
    return {
      reason: `The permission policy does not let ${caller.name} read everything in ${namespace}.`,
    };
  }
  if (isShared(namespace, scope, services)) {
    return {
      reason: `${namespace} may hold resources of a target that ${caller.name} may not read.`,
    };
  }

  const account = `The account ${namespace}/${VIEWER_ACCOUNT}`;
  const viewer = await services
    .viewersOf(target)
    .signIn(namespace)
    .catch(error => {
      throw new ServiceUnavailableError(
        `${account} cannot be used at the moment: ${reasonOf(error)}`,
      );
    });
  if ('refusal' in viewer) {
    return { reason: `${account} cannot be used: ${viewer.refusal}.` };
  }
  if (viewer.excess) {
    return { reason: `${account} has more rights than a card may use.` };
  }
  return viewer.canWatch(profile.type)
    ? { token: viewer.token, expiresInSeconds: TOKEN_SECONDS }
    : { reason: `${account} may not watch ${profile.type.plural}.` };
}
