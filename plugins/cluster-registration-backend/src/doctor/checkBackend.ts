import {
  type DoctorResult,
  type Right,
  type SchemaSource,
  VIEWER_ACCOUNT,
  failed,
  howToRevoke,
  isDangerous,
  passed,
  readsAnyOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { ARGO_CD_TYPES } from '../indexes/argoCd/ArgoCdIndex';
import { type Account, rightsOn } from '../kubernetes/Account';
import { CRD, XRD } from '../kubernetes/resourceTypes';
import type { Examination } from './Examination';
import { platformsOf } from './examinePlatform';

const FOLLOW = ['list', 'watch'];

/** A profile keeps the schema that it last saw, so nothing else shows that these are gone. */
function rightsOnSchema({ xrd, crd }: SchemaSource = {}): Right[] {
  const name = xrd ?? crd;
  return name ? rightsOn(xrd ? XRD : CRD, FOLLOW, undefined, name) : [];
}

export async function checkBackendReads({
  profiles,
  platforms,
  profileLoader,
  backend,
  operator,
}: Examination): Promise<DoctorResult> {
  const followed = profiles.flatMap(({ type, related = [] }) => [
    type,
    ...related.map(each => each.type),
  ]);
  const lookups = platformsOf(profiles, platforms).flatMap(
    each => each.lookupRights ?? [],
  );
  const lacking = await Promise.all([
    backend.review.lacks([
      ...[...new Set(followed)].flatMap(type => rightsOn(type, FOLLOW)),
      ...profiles.flatMap(({ id }) =>
        rightsOnSchema(profileLoader.schemaSourceOf(id)),
      ),
      ...rightsOn({ group: '', plural: 'namespaces' }, ['get', 'list']),
      ...lookups.flatMap(rights => rights.backend),
    ]),
    operator.review.lacks(lookups.flatMap(rights => rights.operator)),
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
  { namespaces, profiles, registry }: Examination,
  teams: string[] = [],
): Promise<DoctorResult> {
  // Targets may share the account.
  const argoCd = registry.targets.flatMap(each => each.argoCd.namespaces);
  // An Application can hold Helm values in plain text.
  const isHarmless = (right: Right): boolean =>
    !isDangerous(right) &&
    (!readsAnyOf(right, ARGO_CD_TYPES) ||
      argoCd.includes(right.namespace ?? ''));
  const isMeant = ({ verb, resource, name, namespace = '' }: Right): boolean =>
    (verb === 'get' && resource === 'objects' && teams.includes(namespace)) ||
    (verb === 'create' &&
      resource === 'serviceaccounts/token' &&
      name === VIEWER_ACCOUNT);
  const excess = await account.review.excess(
    namespaces,
    right => isHarmless(right) || isMeant(right),
    [...profiles.map(({ type }) => type), ...ARGO_CD_TYPES],
  );
  return excess
    ? failed(`It can ${excess}.`, howToRevoke('backend'))
    : passed(
        `It can write nothing, and read no Secret, in the ${namespaces.length} namespaces asked about.`,
      );
}
