import {
  BUILT_IN_PROFILES,
  type ChainLink,
  type GroupResource,
  type Profile,
  apiVersionOf,
  someOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';
import { rightsOn } from '../kubernetes/Account';
import type { Target } from '../registry/Target';
import { ChainReader } from '../status/chain/ChainReader';
import { partsOf } from '../status/chain/partsOf';
import {
  CLUSTER_PARTS,
  EVENTS,
  RANCHER_PARTS,
} from '../status/viewer/guardedKinds';
import {
  PROVIDER_OBJECT,
  type PlatformScope,
  registersClusters,
  withParts,
} from './platform/examinePlatform';
import { OPERATOR } from './platform/requirements';
import { type Verdict, failed, passed, warning, worstOf } from './verdicts';

/** What each built-in profile's Composition makes in the team's namespace. */
const PARTS = new Map<string, GroupResource[]>([
  ['cluster-registration', [PROVIDER_OBJECT]],
  ['rancher-cluster', RANCHER_PARTS],
  ['cluster', CLUSTER_PARTS],
]);

/** Only a resource can tell which parts a configured kind has. */
async function forbiddenPartsOf(
  { id, type }: Profile,
  { cluster, sources }: Target,
  teams: string[],
): Promise<string[]> {
  const live = cluster
    .served(id)
    .all()
    .find(
      each =>
        (!type.namespaced || teams.includes(each.metadata.namespace ?? '')) &&
        partsOf(each).length,
    );
  const forbidden = (link: ChainLink): string[] => {
    if (link.outcome === 'found') {
      return link.children.flatMap(forbidden);
    }
    return link.outcome === 'forbidden' ? [link.kind] : [];
  };
  if (!live) {
    return [];
  }
  const resource = { ...live, apiVersion: apiVersionOf(type), kind: type.kind };
  return forbidden(
    await new ChainReader(sources).describe(resource, 'cluster'),
  );
}

/** Whether the backend may read what the Details tab shows, and what diagnoses rest on. */
export async function checkBackendExplains(
  { installed, backend, operator }: PlatformScope,
  target: Target,
  teams: string[],
): Promise<Verdict> {
  const parts = withParts(installed).flatMap(({ id }) => PARTS.get(id) ?? []);
  const configured = installed.filter(
    ({ id }) => !BUILT_IN_PROFILES.some(each => each.id === id),
  );
  const lacking = await Promise.all([
    backend.review.lacks([
      ...teams.flatMap(namespace => [
        ...parts.flatMap(kind => rightsOn(kind, ['get'], namespace)),
        ...rightsOn(EVENTS, ['list'], namespace),
      ]),
      ...rightsOn(
        EVENTS,
        installed.some(({ type }) => !type.namespaced) ? ['list'] : [],
        'default',
      ),
    ]),
    registersClusters(installed) &&
      operator.review.lacks([
        ...rightsOn(EVENTS, ['list'], 'default'),
        {
          ...rightsOn(OPERATOR.type, ['get'], OPERATOR.namespace)[0],
          name: OPERATOR.name,
        },
      ]),
  ]);
  const forbidden = await Promise.all(
    configured.map(profile => forbiddenPartsOf(profile, target, teams)),
  );
  const rights = uniq(lacking).filter(Boolean).join('; ');
  const kinds = someOf(uniq(forbidden.flat()));
  return (
    worstOf([
      rights
        ? failed(
            `It may not ${rights}, so it cannot show all of a resource’s parts or say why it is stuck.`,
            'Apply examples/rbac/diagnosis.yaml, with the binding cluster-registration:backend-parts in each team’s namespace.',
          )
        : undefined,
      kinds
        ? warning(
            `It may not get parts of the kinds ${kinds}, so the Details tab shows them as forbidden.`,
            'Grant the backend get on them, as examples/database/portal-rbac.yaml does.',
          )
        : undefined,
    ]) ?? passed('It may read the parts and events that explain a status.')
  );
}
