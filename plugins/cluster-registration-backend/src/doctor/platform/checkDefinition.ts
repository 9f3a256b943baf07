import {
  BUILT_IN_PROFILES,
  type Profile,
  type ResourceType,
  type Xrd,
  apiVersionOf,
  compareXrd,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Account } from '../../kubernetes/Account';
import { type Verdict, failed, notRun, passed, warning } from '../verdicts';

// Crossplane 2 serves every XRD in this version too.
const XRDS =
  '/apis/apiextensions.crossplane.io/v1/compositeresourcedefinitions';

export async function checkDefinition(
  profile: Profile,
  backend: Account,
): Promise<Verdict> {
  const { id, type } = profile;
  const builtInAt = BUILT_IN_PROFILES.findIndex(each => each.id === id);
  const served = `${type.kind} in ${apiVersionOf(type)}`;
  if (!(await backend.isServed(type))) {
    const source =
      builtInAt < 0
        ? 'its XRD or CRD'
        : `the Configuration in packages/crossplane/${id}, and wait until its XRD is established`;
    // Many portals only register clusters, and have no use for the kinds that create them.
    return (builtInAt > 0 ? warning : failed)(
      `The cluster does not serve ${served}, so requests for it are refused.`,
      `Install ${source}. Or leave this target out of the targets of the profile ${id}.`,
    );
  }
  if (builtInAt < 0) {
    return passed(`The cluster serves ${served}.`);
  }

  const { status, body, message } = await backend.ask<Xrd>(
    `${XRDS}/${type.plural}.${type.group}`,
  );
  if (body) {
    return compareXrd(type, body);
  }
  return status === 404
    ? failed(
        `The cluster serves ${served}, but has no XRD for it, so nothing is composed.`,
        `Install the Configuration in packages/crossplane/${id}. Do not delete the CRD while you need any ${type.kind}: all of them would go with it.`,
      )
    : notRun(
        `The cluster serves ${served}, but its XRD could not be read: ${message}`,
        'Apply this release’s examples/rbac/backend.yaml.',
      );
}

/** A kind of someone else's, without which no registration gets ready. */
export async function checkDependency(
  type: ResourceType,
  owner: string,
  account: Account,
): Promise<Verdict> {
  const served = `${type.kind} in ${apiVersionOf(type)}`;
  return (await account.isServed(type))
    ? passed(`The cluster serves ${served}.`)
    : failed(
        `The cluster does not serve ${served}, so no registration can get ready.`,
        `Install ${owner}, as packages/crossplane/cluster-registration/README.md says.`,
      );
}
