import {
  type ChainLink,
  type DoctorResult,
  type Profile,
  apiVersionOf,
  failed,
  passed,
  someOf,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { uniq } from 'lodash';
import { EVENTS, rightsOn } from '../kubernetes/Account';
import type { Target } from '../registry/Target';
import { ChainReader } from '../status/chain/ChainReader';
import { partsOf } from '../status/chain/partsOf';
import type { Examination } from './Examination';
import { platformsOf } from './examinePlatform';
import { worstOf } from './results';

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
export async function checkBackendExplains({
  installed,
  platforms,
  backend,
  operator,
  target,
  teams,
}: Examination): Promise<DoctorResult> {
  const used = platformsOf(installed, platforms);
  const parts = used.flatMap(each => each.parts);
  const configured = installed.filter(({ id }) => !platforms.has(id));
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
    operator.review.lacks(used.flatMap(each => each.diagnosisRights ?? [])),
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
