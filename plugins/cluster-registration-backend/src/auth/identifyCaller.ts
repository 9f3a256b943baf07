import type {
  BackstageCredentials,
  BackstagePrincipalTypes,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { AuthenticationError } from '@backstage/errors';
import { createConditionAuthorizer } from '@backstage/plugin-permission-node';
import { clusterRegistrationPermissions } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { SERVICE_SUBJECT_HEADER } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import type { Request } from 'express';
import { zipObject } from 'lodash';
import type { Core } from '../coreDeps';
import { Caller, type Identity } from './Caller';
import { resourceRef } from './rules';

export type AuthServices = Core<
  'httpAuth' | 'permissions' | 'permissionsRegistry' | 'userInfo'
>;

async function identify(
  credentials: BackstageCredentials,
  userInfo: UserInfoService,
  passedOn: string | undefined,
): Promise<Identity> {
  const principal = credentials.principal as BackstagePrincipalTypes[
    'user' | 'service' | 'none'];
  if (principal.type === 'none') {
    throw new AuthenticationError('Sign in, or send a service token.');
  }
  if (principal.type === 'user') {
    const { ownershipEntityRefs } = await userInfo.getUserInfo(credentials);
    return {
      name: principal.userEntityRef,
      groups: ownershipEntityRefs.map(ref => ref.toLowerCase()),
      credentials,
    };
  }
  const serviceSubject =
    principal.subject === 'plugin:scaffolder' && passedOn
      ? decodeURIComponent(passedOn)
      : principal.subject;
  return {
    name: `service:${serviceSubject}`,
    groups: [],
    serviceSubject,
    credentials,
  };
}

/** @param passedOn - the subject for which the caller says it acts, believed only of the scaffolder */
export async function callerWith(
  credentials: BackstageCredentials,
  services: AuthServices,
  passedOn?: string,
): Promise<Caller> {
  const identity = await identify(credentials, services.userInfo, passedOn);
  const decisions = await services.permissions.authorizeConditional(
    Object.values(clusterRegistrationPermissions).map(permission => ({
      permission,
    })),
    { credentials },
  );
  const byVerb = zipObject(
    Object.keys(clusterRegistrationPermissions),
    decisions,
  );
  const allows = createConditionAuthorizer(
    services.permissionsRegistry.getPermissionRuleset(resourceRef),
  );
  return new Caller(identity, {
    allows: (verb, resource) => allows(byVerb[verb], resource),
    readsWithoutCondition: byVerb.read.result === 'ALLOW',
  });
}

export async function identifyCaller(
  request: Request,
  services: AuthServices,
): Promise<Caller> {
  const credentials = await services.httpAuth.credentials(request, {
    allow: ['user', 'service'],
  });
  const passedOn = request.header(SERVICE_SUBJECT_HEADER);
  return callerWith(credentials, services, passedOn);
}
