import type { JsonObject } from '@backstage/types';
import { own } from '../../manifest/json';
import type { Manifest, ResourceType } from '../../manifest/types';
import { PROFILE_CODE } from '../declared/profileCode';
import type { ProfileDefinition } from './ProfileDefinition';

const RBAC = 'rbac.authorization.k8s.io';
const READ = ['get', 'list', 'watch'];

function grant(name: string, rule: JsonObject, accounts: string[]): Manifest[] {
  const frame = (kind: string): Manifest => ({
    apiVersion: `${RBAC}/v1`,
    kind,
    metadata: { name },
  });
  const role = { ...frame('ClusterRole'), rules: [rule] };
  const binding = {
    ...frame('ClusterRoleBinding'),
    roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name },
    subjects: accounts.map(account => ({
      kind: 'ServiceAccount',
      name: `cluster-registration-${account}`,
      namespace: 'backstage',
    })),
  };
  return [role, binding];
}

/** What the portal's three service accounts need in order to serve a profile. */
export function rbacFor(
  { id, code = '', schema: { xrd, crd } = {} }: ProfileDefinition,
  { group, plural }: ResourceType,
): Manifest[] {
  const name = `cluster-registration:${id}`;
  const kind = { apiGroups: [group], resources: [plural] };
  const definition = {
    apiGroups: [`apiextensions.${xrd ? 'crossplane' : 'k8s'}.io`],
    resources: [`${xrd ? 'composite' : 'custom'}resourcedefinitions`],
    resourceNames: [xrd ?? crd ?? ''],
    verbs: READ,
  };
  return [
    ...grant(`${name}:read`, { ...kind, verbs: READ }, ['backend', 'proxy']),
    ...grant(`${name}:dry-run`, { ...kind, verbs: ['create', 'patch'] }, [
      'dry-run',
    ]),
    ...(own(PROFILE_CODE, code)?.related ?? []).flatMap(({ type }) =>
      grant(
        `${name}:${type.plural}`,
        { apiGroups: [type.group], resources: [type.plural], verbs: READ },
        ['backend'],
      ),
    ),
    ...(xrd || crd ? grant(`${name}:schema`, definition, ['backend']) : []),
  ];
}
