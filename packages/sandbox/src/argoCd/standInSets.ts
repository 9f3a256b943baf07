import {
  AUTO_PROJECT_LABEL,
  CLUSTER_TYPE_LABEL,
  CLUSTERBOOK_CLUSTER,
  DEFAULT_CATALOGUE,
  type PlatformComponent,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { kebabCase } from 'lodash';
import { KINDS, refTo } from '../kubernetes/kinds';
import type { ResourceRef } from '../kubernetes/types';
import { ARGO_CD_NAMESPACE, argoCdRef, IN_CLUSTER } from './argoCdRef';

export const VERSIONS = { prod: 'v1.0.0', other: 'v1.1.0' };

const VERSION = `{{ if eq (index .metadata.labels \`env\`) \`prod\` }}${VERSIONS.prod}{{ else }}${VERSIONS.other}{{ end }}`;
const CLUSTER = '{{ .name }}';
const MANAGEMENT = { server: IN_CLUSTER, namespace: ARGO_CD_NAMESPACE };
const UNINSTALLS = ['resources-finalizer.argocd.argoproj.io'];
const HAS_ADDRESS = {
  key: `${CLUSTERBOOK_CLUSTER.group}/allocation-ip`,
  operator: 'Exists',
};
const SYNC_POLICY = {
  automated: { prune: true, selfHeal: true },
  retry: { limit: -1, backoff: { duration: '2s', maxDuration: '10s' } },
};

type Shape = 'parent' | 'name' | 'server';

/** As in stuttgart-things/argocd, which has no parent whose child uninstalls: the last one is ours. */
const SHAPES: Record<string, Shape> = {
  'cicd.crossplaneAnsible': 'server',
  'cicd.crossplaneProxmoxvm': 'server',
  'cicd.crossplaneVspherevm': 'server',
  'storage.nfsCsiStorageclasses': 'name',
  'network.certManagerSelfsigned': 'parent',
};

/** The name of its main set, and what that set's Applications have before the cluster's. */
function namesOf({
  id,
  group,
  label,
  applicationSets,
}: PlatformComponent): [string, string] {
  const name = label.slice(label.indexOf('/') + 1);
  const [, machine] = /^crossplane-(ansible|\w+vm)$/.exec(name) ?? [];
  if (machine) {
    return [`crossplane-platform-${machine}-cicd`, `cxp-platform-${machine}`];
  }
  if (id === 'kind.exposeExternal') {
    return ['cilium-gateway-kind', 'cilium-gateway'];
  }
  const set =
    applicationSets.find(each => each === `${name}-${group}`) ??
    applicationSets[0];
  const isLong =
    !/^(cicd|network|kind)$/.test(group) && !name.startsWith('nfs');
  return [set, isLong ? set : name];
}

function selectorOf(component: PlatformComponent): object {
  const { id, group, label, optIn, umbrella, gates } = component;
  const above = umbrella && { [umbrella.label]: 'true' };
  if (optIn) {
    const type = group === 'kind' && { [CLUSTER_TYPE_LABEL]: 'kind' };
    return { matchLabels: { ...type, ...above, [label]: 'true' } };
  }
  return {
    matchLabels: above,
    matchExpressions: [
      ...(group === 'network' || id === 'cicd.machinery' ? [HAS_ADDRESS] : []),
      ...gates.map(key => ({ key, operator: 'Exists' })),
      { key: label, operator: 'NotIn', values: ['false'] },
    ],
  };
}

/** Shows its settings in Argo CD, as a real set would hand them to a chart. */
function infoOf({ id }: PlatformComponent): object {
  const info = DEFAULT_CATALOGUE.settings
    .filter(({ readBy }) => readBy.includes(id))
    .map(({ path, annotation }) => ({
      name: path,
      value: `{{ default \`unset\` (index (default (dict) .metadata.annotations) \`${annotation}\`) }}`,
    }));
  return info.length > 0 ? { info } : {};
}

function source(
  repoURL: string,
  path: string,
  targetRevision: string,
  values: Record<string, string>,
): object {
  const tlas = Object.entries(values).map(([name, value]) => ({ name, value }));
  return { repoURL, path, targetRevision, directory: { jsonnet: { tlas } } };
}

function applicationSet(
  [name, prefix]: [string, string],
  selector: object,
  spec: object,
  preserveResourcesOnDeletion: boolean,
): ResourceRef & { spec: object } {
  return {
    ...argoCdRef(KINDS.applicationSet, name),
    spec: {
      goTemplate: true,
      generators: [{ clusters: { selector } }],
      syncPolicy: { preserveResourcesOnDeletion },
      template: { metadata: { name: `${prefix}-${CLUSTER}` }, spec },
    },
  };
}

function componentSet(
  component: PlatformComponent,
  repoUrl: string,
): ResourceRef {
  const stays = component.whenSwitchedOff === 'left-running';
  const shape = SHAPES[component.id] ?? (stays ? 'parent' : 'name');
  const names = namesOf(component);
  const selector = selectorOf(component);
  const { name } = standInRef('', component.id).metadata;
  const direct = {
    project: CLUSTER,
    source: source(repoUrl, 'component', VERSION, { name, version: VERSION }),
    destination: {
      ...(shape === 'server' ? { server: '{{ .server }}' } : { name: CLUSTER }),
      namespace: CLUSTER,
    },
    syncPolicy: SYNC_POLICY,
  };
  if (shape !== 'parent') {
    return applicationSet(
      names,
      selector,
      { ...direct, ...infoOf(component) },
      stays,
    );
  }
  // The parent always takes its child along. The child's finalizer decides the rest.
  const child = JSON.stringify({
    ...KINDS.application,
    metadata: {
      name: `${CLUSTER}.${name}`,
      finalizers: stays ? undefined : UNINSTALLS,
    },
    spec: direct,
  });
  const parent = {
    ...direct,
    source: source(repoUrl, 'parent', VERSION, { child }),
    destination: MANAGEMENT,
    ...infoOf(component),
  };
  return applicationSet(names, selector, parent, false);
}

/** The ConfigMap that stands in for a component, on the workload cluster. Each cluster has a namespace there. */
export function standInRef(cluster: string, componentId: string): ResourceRef {
  return refTo(KINDS.configMap, kebabCase(componentId), cluster);
}

/** The ApplicationSets, by the id of the component that each installs, and the one behind `autoProject`. */
export function standInSets(repoUrl: string): Map<string, ResourceRef> {
  const projects = applicationSet(
    ['cluster-project', 'cluster-project'],
    { matchLabels: { [AUTO_PROJECT_LABEL]: 'true' } },
    {
      project: 'default',
      source: source(repoUrl, 'project', VERSIONS.other, { cluster: CLUSTER }),
      destination: MANAGEMENT,
      // No self-heal, so that a project can be narrowed by hand.
      syncPolicy: { ...SYNC_POLICY, automated: { prune: true } },
    },
    false,
  );
  return new Map([
    [AUTO_PROJECT_LABEL, projects],
    ...DEFAULT_CATALOGUE.components.map(
      each => [each.id, componentSet(each, repoUrl)] as const,
    ),
  ]);
}
