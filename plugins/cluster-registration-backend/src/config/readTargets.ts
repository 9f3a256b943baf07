import type { Config } from '@backstage/config';
import { normalizeOwner } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { readId, requireUniqueIds } from './ids';

export type AccessRule = {
  owner: string;
  namespaces: string[];
  services: string[];
};

export type ClusterConfig = {
  cluster: string;
  kubeconfig?: string;
  context?: string;
};

export type TargetConfig = {
  id: string;
  title: string;
  repository: string;
  branch: string;
  pathTemplate: string;
  /** The folder that holds every path of the template: empty, or ending in a slash. */
  folder: string;
  kubernetes: ClusterConfig;
  access: AccessRule[];
  help?: string;
};

const KEY = 'clusterRegistration.targets';

function readPathTemplate(config: Config, id: string): string {
  const template =
    config.getOptionalString('path') ?? 'clusters/{namespace}/{name}.yaml';
  const example = template.replace(/{(?:name|namespace|profile)}/g, 'x');
  const valid =
    template.includes('{name}') &&
    /\.ya?ml$/.test(example) &&
    example.split('/').every(segment => /^\w[\w.-]*$/.test(segment));
  if (!valid) {
    throw new Error(
      `The path of target '${id}' in ${KEY} is '${template}'. It must be a relative path to a YAML file, with {name} and optionally {namespace} and {profile}.`,
    );
  }
  return template;
}

function readAccessRule(config: Config): AccessRule {
  const group = config.getString('group');
  const owner = normalizeOwner(group);
  if (!owner) {
    throw new Error(
      `'${group}' in ${KEY} is not a group. Write it as group:default/name.`,
    );
  }
  return {
    owner,
    namespaces: config.getStringArray('namespaces'),
    services: config.getOptionalStringArray('services') ?? [],
  };
}

function readTarget(config: Config): TargetConfig {
  const id = readId(config, KEY);
  const pathTemplate = readPathTemplate(config, id);
  return {
    id,
    title: config.getOptionalString('title') ?? id,
    repository: config.getString('repository').replace(/(?:\.git)?\/*$/, ''),
    branch: config.getOptionalString('branch') ?? 'main',
    pathTemplate,
    folder: pathTemplate.replace(/[^/{]*{.*/, ''),
    kubernetes: {
      cluster: config.getString('kubernetes.cluster'),
      kubeconfig: config.getOptionalString('kubernetes.kubeconfig'),
      context: config.getOptionalString('kubernetes.context'),
    },
    access: (config.getOptionalConfigArray('access') ?? []).map(readAccessRule),
    help: config.getOptionalString('help'),
  };
}

export function readTargets(root: Config): TargetConfig[] {
  return requireUniqueIds(
    (root.getOptionalConfigArray(KEY) ?? []).map(readTarget),
    KEY,
  );
}
