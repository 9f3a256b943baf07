import type { PermissionsService } from '@backstage/backend-plugin-api';
import { ServiceUnavailableError } from '@backstage/errors';
import {
  type ResourceRef,
  VIEWER_ACCOUNT,
  type ViewerTokenResponse,
  clusterRegistrationPermissions,
  isWatchable,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { readableEntry } from '../diagnosis/resourceView';
import type { FleetIndex, Target } from '../../fleet/FleetIndex';
import { reasonOf } from '../../reasonOf';
import type { Caller } from '../../auth/Caller';
import { TOKEN_SECONDS, Viewers } from './Viewers';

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
  { cluster }: Target,
  namespace: string,
  caller: Caller,
  fleet: FleetIndex,
): boolean {
  const closed = fleet.targets
    .filter(each => each.cluster === cluster)
    .map(({ config }) => config)
    .filter(config => !caller.mayRead(config, namespace, undefined));
  const ids = new Set(closed.map(({ id }) => id));
  return (
    closed.some(({ access }) =>
      access.some(rule => rule.namespaces.includes(namespace)),
    ) ||
    (ids.size > 0 &&
      (!fleet.complete ||
        fleet
          .all()
          .some(
            ({ ref }) => ref.namespace === namespace && ids.has(ref.target),
          )))
  );
}

/** A token for the resource's namespace, if the backend would show the caller all that it reads. */
export async function viewerToken(
  ref: ResourceRef,
  caller: Caller,
  {
    fleet,
    permissions,
  }: { fleet: FleetIndex; permissions: PermissionsService },
): Promise<ViewerTokenResponse> {
  readableEntry(ref, caller, fleet);
  const { namespace } = ref;
  const target = fleet.target(ref.target);
  const profile = fleet.profile(ref.profile);
  if (!namespace || !isWatchable(profile)) {
    return {
      reason: `A ${profile.type.kind} has no namespace, or has fields that are not shown.`,
    };
  }
  if (!(await readsWithoutCondition(caller, permissions))) {
    return {
      reason: `The permission policy does not let ${caller.name} read everything in ${namespace}.`,
    };
  }
  if (isShared(target, namespace, caller, fleet)) {
    return {
      reason: `${namespace} may hold resources of a target that ${caller.name} may not read.`,
    };
  }

  const account = `The account ${namespace}/${VIEWER_ACCOUNT}`;
  const viewer = await new Viewers(target, fleet)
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
