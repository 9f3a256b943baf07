import type {
  HttpAuthService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import type { TargetView } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { SERVICE_SUBJECT_HEADER } from '@cluster-registration/backstage-plugin-cluster-registration-node';
import type { Request } from 'express';
import { groupBy, uniq } from 'lodash';
import type { TargetConfig } from '../config/readTargets';

export type Requester = {
  /** A user's entity reference, or `service:` and a token's subject. */
  name: string;
  groups: string[];
  serviceSubject?: string;
};

export async function identify(
  request: Request,
  {
    httpAuth,
    userInfo,
  }: { httpAuth: HttpAuthService; userInfo: UserInfoService },
): Promise<Requester> {
  const credentials = await httpAuth.credentials(request, {
    allow: ['user', 'service'],
  });
  const { principal } = credentials;
  if (principal.type === 'user') {
    const { ownershipEntityRefs } = await userInfo.getUserInfo(credentials);
    return {
      name: principal.userEntityRef,
      groups: ownershipEntityRefs.map(ref => ref.toLowerCase()),
    };
  }
  const passedOn =
    principal.subject === 'plugin:scaffolder' &&
    request.header(SERVICE_SUBJECT_HEADER);
  const serviceSubject = passedOn
    ? decodeURIComponent(passedOn)
    : principal.subject;
  return { name: `service:${serviceSubject}`, groups: [], serviceSubject };
}

/** A target with only the owners and namespaces that this requester may use. */
export function viewOf(target: TargetConfig, requester: Requester): TargetView {
  const rules = target.access.filter(
    ({ owner, services }) =>
      requester.groups.includes(owner) ||
      services.some(subject => subject === requester.serviceSubject),
  );
  const grants = Object.entries(groupBy(rules, 'owner')).map(
    ([owner, owned]) => ({
      owner,
      namespaces: uniq(owned.flatMap(rule => rule.namespaces)),
    }),
  );
  const { id, title, pathTemplate, help } = target;
  return { id, title, pathTemplate, help, grants };
}
