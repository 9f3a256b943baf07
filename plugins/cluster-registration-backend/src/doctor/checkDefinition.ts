import {
  type DoctorResult,
  type Profile,
  type Xrd,
  apiVersionOf,
  collectionPath,
  failed,
  notRun,
  passed,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Dependency, Platform } from '../kinds/Platform';
import type { Account } from '../kubernetes/Account';
import { XRD } from '../kubernetes/resourceTypes';

export async function checkDefinition(
  { id, type, componentsProblem }: Profile,
  platform: Platform | undefined,
  backend: Account,
): Promise<DoctorResult> {
  const served = `${type.kind} in ${apiVersionOf(type)}`;
  if (!(await backend.isServed(type))) {
    const source = platform
      ? `the Configuration in packages/crossplane/${id}, and wait until its XRD is established`
      : 'its XRD or CRD';
    return (platform?.optional ? warning : failed)(
      `The cluster does not serve ${served}, so requests for it are refused.`,
      `Install ${source}. Or leave this target out of the targets of the profile ${id}.`,
    );
  }
  if (!platform) {
    return passed(`The cluster serves ${served}.`);
  }

  const { status, body, message } = await backend.ask<Xrd>(
    `${collectionPath(XRD)}/${type.plural}.${type.group}`,
  );
  if (body) {
    return platform.compareXrd(type, body);
  }
  return status === 404
    ? failed(
        `The cluster serves ${served}, but has no XRD for it, so nothing is composed.`,
        `Install the Configuration in packages/crossplane/${id}. Do not delete the CRD while you need any ${type.kind}: all of them would go with it.`,
      )
    : notRun(
        `The cluster serves ${served}, but its XRD could not be read: ${message}${componentsProblem ? ` ${componentsProblem}` : ''}`,
        'Apply this release’s examples/rbac/backend.yaml.',
      );
}

export async function checkDependency(
  { type, effect, fix }: Dependency,
  account: Account,
): Promise<DoctorResult> {
  const served = `${type.kind} in ${apiVersionOf(type)}`;
  return (await account.isServed(type))
    ? passed(`The cluster serves ${served}.`)
    : failed(`The cluster does not serve ${served}, so ${effect}.`, fix);
}
