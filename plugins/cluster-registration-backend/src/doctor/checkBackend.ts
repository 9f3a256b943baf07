import {
  BUILT_IN_PROFILES,
  CLUSTERBOOK_CLUSTER,
  type Profile,
  VIEWER_ACCOUNT,
  howToRevoke,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { type Account, rightsOn } from '../kubernetes/Account';
import { type Verdict, failed, passed } from './verdicts';

const FOLLOW = ['list', 'watch'];

export function registersClusters(profiles: Profile[]): boolean {
  return profiles.some(({ id }) => id === BUILT_IN_PROFILES[0].id);
}

export async function checkBackendReads(
  profiles: Profile[],
  backend: Account,
  operator: Account,
): Promise<Verdict> {
  const followed = profiles.flatMap(({ type, related = [] }) => [
    type,
    ...related.map(each => each.type),
  ]);
  const registers = registersClusters(profiles);
  const { group } = CLUSTERBOOK_CLUSTER;
  const lacking = await Promise.all([
    backend.review.lacks([
      ...[...new Set(followed)].flatMap(type => rightsOn(type, FOLLOW)),
      ...rightsOn({ group: '', plural: 'namespaces' }, ['get', 'list']),
      ...rightsOn(
        {
          group: 'kubernetes.m.crossplane.io',
          plural: 'clusterproviderconfigs',
        },
        registers ? ['get'] : [],
      ),
    ]),
    operator.review.lacks(
      registers
        ? [
            ...rightsOn(CLUSTERBOOK_CLUSTER, ['get', 'list']),
            ...rightsOn({ group, plural: 'clusterbookproviderconfigs' }, [
              'get',
            ]),
          ]
        : [],
    ),
  ]);
  const words = lacking.filter(Boolean).join('; ');
  return words
    ? failed(
        `It may not ${words}.`,
        'Apply examples/rbac/backend.yaml, and each profile’s roles. Their bindings must name the backend’s account.',
      )
    : passed(
        'It may follow the served kinds, and read what requests are checked against.',
      );
}

/** @param teams - the namespaces in which it may get Objects, to explain a status */
export async function checkBackendConfined(
  account: Account,
  namespaces: string[],
  teams: string[],
): Promise<Verdict> {
  const excess = await account.review.excess(
    namespaces,
    ({ verb, resource, name, namespace = '' }) =>
      (verb === 'get' && resource === 'objects' && teams.includes(namespace)) ||
      (verb === 'create' &&
        resource === 'serviceaccounts/token' &&
        name === VIEWER_ACCOUNT),
  );
  return excess
    ? failed(`It can ${excess}.`, howToRevoke('backend'))
    : passed(
        `It can write nothing, and read no Secret, in the ${namespaces.length} namespaces asked about.`,
      );
}
