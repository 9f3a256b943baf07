import type {
  HttpAuthService,
  PermissionsRegistryService,
  PermissionsService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { createConditionAuthorizer } from '@backstage/plugin-permission-node';
import { clusterRegistrationPermissions } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { SERVICE_SUBJECT_HEADER } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import type { Request } from 'express';
import { type OwnedResource, resourceRef } from '../permissions/rules';
import { Caller, type Identity, type Verdicts } from './Caller';

export type AuthServices = {
  httpAuth: HttpAuthService;
  permissions: PermissionsService;
  permissionsRegistry: PermissionsRegistryService;
  userInfo: UserInfoService;
};

async function identify(
  request: Request,
  { httpAuth, userInfo }: AuthServices,
): Promise<Identity> {
  const credentials = await httpAuth.credentials(request, {
    allow: ['user', 'service'],
  });
  const { principal } = credentials;
  if (principal.type === 'user') {
    const { ownershipEntityRefs } = await userInfo.getUserInfo(credentials);
    return {
      name: principal.userEntityRef,
      groups: ownershipEntityRefs.map(ref => ref.toLowerCase()),
      credentials,
    };
  }
  const passedOn =
    principal.subject === 'plugin:scaffolder' &&
    request.header(SERVICE_SUBJECT_HEADER);
  const serviceSubject = passedOn
    ? decodeURIComponent(passedOn)
    : principal.subject;
  return {
    name: `service:${serviceSubject}`,
    groups: [],
    serviceSubject,
    credentials,
  };
}

export async function identifyCaller(
  request: Request,
  services: AuthServices,
): Promise<Caller> {
  const identity = await identify(request, services);
  const verbs = Object.entries(clusterRegistrationPermissions);
  const decisions = await services.permissions.authorizeConditional(
    verbs.map(([, permission]) => ({ permission })),
    { credentials: identity.credentials },
  );
  const allows = createConditionAuthorizer(
    services.permissionsRegistry.getPermissionRuleset(resourceRef),
  );
  const verdicts = Object.fromEntries(
    verbs.map(([verb], index) => [
      verb,
      (resource: OwnedResource) => allows(decisions[index], resource),
    ]),
  );
  return new Caller(identity, verdicts as Verdicts);
}
