import type { JsonObject } from '@backstage/types';
import type { Manifest } from '../manifest/types';
import type { Profile } from '../profile/Profile';
import type { ProfileDefinition } from '../profile/definition/ProfileDefinition';
import { VIEWER_LABEL, isWatchable } from './viewer';

const RBAC = 'rbac.authorization.k8s.io';
const READ = ['get', 'list', 'watch'];

function grant(
  name: string,
  rule: JsonObject,
  account: string,
  {
    labels,
    namespace,
  }: { labels?: Record<string, string>; namespace?: string } = {},
): Manifest[] {
  const roleKind = namespace ? 'Role' : 'ClusterRole';
  const frame = (kind: string): Manifest => ({
    apiVersion: `${RBAC}/v1`,
    kind,
    metadata: { name, ...(namespace && { namespace }) },
  });
  const role = {
    ...frame(roleKind),
    ...(labels && { metadata: { name, labels } }),
    rules: [rule],
  };
  const binding = {
    ...frame(`${roleKind}Binding`),
    roleRef: { apiGroup: RBAC, kind: roleKind, name },
    subjects: [
      {
        kind: 'ServiceAccount',
        name: `cluster-registration-${account}`,
        namespace: 'backstage',
      },
    ],
  };
  return [role, binding];
}

/** What the portal's service accounts need in order to serve a profile. */
export function rbacFor(
  { id, fields, schema: { xrd, crd } = {} }: ProfileDefinition,
  { type, related = [] }: Pick<Profile, 'type' | 'related'>,
): Manifest[] {
  const name = `cluster-registration:${id}`;
  const namespace = type.sharedNamespace;
  const kind = { apiGroups: [type.group], resources: [type.plural] };
  const definition = {
    apiGroups: [`apiextensions.${xrd ? 'crossplane' : 'k8s'}.io`],
    resources: [`${xrd ? 'composite' : 'custom'}resourcedefinitions`],
    resourceNames: [xrd ?? crd ?? ''],
    verbs: READ,
  };
  const labels = isWatchable({ type, fields })
    ? { [VIEWER_LABEL]: 'true' }
    : undefined;
  return [
    ...grant(`${name}:read`, { ...kind, verbs: READ }, 'backend', {
      labels,
      namespace,
    }),
    ...grant(
      `${name}:dry-run`,
      { ...kind, verbs: ['create', 'patch'] },
      'dry-run',
      { namespace },
    ),
    ...related.flatMap(({ type: { group, plural } }) =>
      grant(
        `${name}:${plural}`,
        { apiGroups: [group], resources: [plural], verbs: READ },
        'backend',
      ),
    ),
    ...(xrd || crd ? grant(`${name}:schema`, definition, 'backend') : []),
  ];
}
