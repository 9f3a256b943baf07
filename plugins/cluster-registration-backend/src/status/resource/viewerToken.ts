import type { PermissionsService } from '@backstage/backend-plugin-api';
import { ServiceUnavailableError } from '@backstage/errors';
import {
  VIEWER_ACCOUNT,
  type ViewerTokenResponse,
  clusterRegistrationPermissions,
  isWatchable,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import { ownersOf } from '../../auth/ownersOf';
import type { Core } from '../../coreDeps';
import { reasonOf } from '../../reasonOf';
import type { Scope } from '../../registry/Registry';
import type { Services } from '../Services';
import { TOKEN_SECONDS } from '../viewer/Viewers';
import type { ResourceScope } from './resourceScope';

/** A token cannot follow a condition: the next resource in the namespace may be another's. */
async function readsWithoutCondition(
  { identity: { credentials } }: Caller,
  permissions: PermissionsService,
): Promise<boolean> {
  const [{ result }] = await permissions.authorizeConditional(
    [{ permission: clusterRegistrationPermissions.read }],
    { credentials },
  );
  return result === 'ALLOW';
}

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
    closed.some(config => ownersOf(config, namespace).length > 0) ||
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
  services: Services<'registry' | 'fleet' | 'viewersOf'> & Core<'permissions'>,
): Promise<ViewerTokenResponse> {
  const { target, profile, caller } = scope;
  const { namespace } = scope.ref;
  if (!namespace || !isWatchable(profile)) {
    return {
      reason: `A ${profile.type.kind} has no namespace, or has fields that are not shown.`,
    };
  }
  if (!(await readsWithoutCondition(caller, services.permissions))) {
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
