import type { RootConfigService } from '@backstage/backend-plugin-api';
import {
  type DoctorCheck,
  type DoctorResult,
  type ProfileSummary,
  RESOURCE_ANNOTATION,
  failed,
  passed,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { difference } from 'lodash';
import type { Core } from '../coreDeps';
import { attempt } from './results';

export type PortalServices = Core<'auth' | 'config' | 'discovery'>;

const TIMEOUT_MS = 10_000;
const TEMPLATES = [
  'register-cluster',
  'change-cluster',
  'import-clusters',
  'decommission-cluster',
];
const ACTIONS = ['create', 'change', 'import', 'decommission'].map(
  name => `clusterRegistration:${name}`,
);

async function askPlugin<T>(
  { auth, discovery }: PortalServices,
  targetPluginId: string,
  path: string,
): Promise<T> {
  const { token } = await auth.getPluginRequestToken({
    onBehalfOf: await auth.getOwnServiceCredentials(),
    targetPluginId,
  });
  const response = await fetch(
    `${await discovery.getBaseUrl(targetPluginId)}${path}`,
    {
      headers: { authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    },
  );
  if (!response.ok) {
    throw new Error(`The ${targetPluginId} answered HTTP ${response.status}`);
  }
  return response.json();
}

async function checkTemplates(services: PortalServices): Promise<DoctorResult> {
  const { items } = await askPlugin<{
    items: { metadata: { name: string } }[];
  }>(
    services,
    'catalog',
    `/entities/by-query?fields=metadata.name&filter=kind=template,metadata.namespace=default,${TEMPLATES.map(name => `metadata.name=${name}`)}`,
  );
  const missing = difference(
    TEMPLATES,
    items.map(({ metadata }) => metadata.name),
  );
  if (missing.length === 0) {
    return passed(`It has ${TEMPLATES.join(', ')}.`);
  }
  // A portal may choose to offer none of the others.
  return (missing.includes(TEMPLATES[0]) ? failed : warning)(
    `The catalog lacks ${missing.join(', ')}.`,
    'Add each template.yaml under catalog.locations, and allow the kind Template in catalog.rules.',
  );
}

async function checkEntities(services: PortalServices): Promise<DoctorResult> {
  const { items } = await askPlugin<{ items: object[] }>(
    services,
    'catalog',
    `/entities/by-query?limit=1&fields=kind&filter=kind=resource,metadata.annotations.${RESOURCE_ANNOTATION}`,
  );
  return items.length
    ? passed('It has entities for the fleet.')
    : failed(
        'The fleet has resources, and the catalog has an entity for none, so there is no card to open.',
        'Add @cluster-registration/backstage-plugin-catalog-backend-module-cluster-registration to the backend, and allow the kind Resource in catalog.rules. Just after a start, wait a minute.',
      );
}

async function checkActions(services: PortalServices): Promise<DoctorResult> {
  const actions = await askPlugin<{ id: string }[]>(
    services,
    'scaffolder',
    '/v2/actions',
  );
  const missing = difference(
    ACTIONS,
    actions.map(({ id }) => id),
  );
  return missing.length
    ? failed(
        `The scaffolder lacks ${missing.join(', ')}.`,
        'Add @cluster-registration/backstage-plugin-scaffolder-backend-module-cluster-registration to the backend.',
      )
    : passed('The scaffolder has all four.');
}

function checkAudit(config: RootConfigService): DoctorResult {
  const key = 'scaffolder.auditor.taskParameterMaxLength';
  return config.getOptionalNumber(key) === 0
    ? passed('It leaves out the text of a task’s values.')
    : warning(
        'It records a task’s values before an action can refuse a secret among them.',
        `Set ${key} to 0.`,
      );
}

function checkProfiles(profiles: ProfileSummary[]): DoctorResult {
  const problems = profiles.flatMap(({ id, problem }) =>
    problem ? `${id}: ${problem}` : [],
  );
  return problems.length
    ? failed(
        problems.join(' '),
        'Correct the entry under clusterRegistration.profiles, or install its schema and let the backend read it.',
      )
    : passed(`Served: ${profiles.map(({ id }) => id).join(', ')}.`);
}

/**
 * What does not depend on a target.
 *
 * @param hasResources - while the fleet has none, the catalog has no entity to show
 */
export function examinePortal(
  services: PortalServices,
  profiles: ProfileSummary[],
  hasResources: boolean,
): Promise<DoctorCheck[]> {
  const ask = (
    id: DoctorCheck['id'],
    plugin: string,
    check: (services: PortalServices) => Promise<DoctorResult>,
  ): Promise<DoctorCheck> =>
    attempt(
      { id },
      `Check that the ${plugin} plugin runs, and that the backend can reach it.`,
      () => check(services),
    );
  return Promise.all([
    ask('templates', 'catalog', checkTemplates),
    ...(hasResources ? [ask('entities', 'catalog', checkEntities)] : []),
    ask('actions', 'scaffolder', checkActions),
    { id: 'audit' as const, ...checkAudit(services.config) },
    ...(profiles.length
      ? [{ id: 'profiles' as const, ...checkProfiles(profiles) }]
      : []),
  ]);
}
