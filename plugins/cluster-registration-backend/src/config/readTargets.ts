import type { Config } from '@backstage/config';
import {
  type Grant,
  normalizeOwner,
  withWildcards,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  type EntityTemplate,
  readEntityTemplates,
} from './readEntityTemplates';
import {
  type PullRequestSettings,
  readPullRequestSettings,
} from './readPullRequestSettings';
import { type StatusSettings, readStatusSettings } from './readStatusSettings';

export type AccessRule = Grant & { services: string[] };

/** How to reach a cluster. `cluster` names it in messages. */
export type ClusterAccess = {
  cluster: string;
  kubeconfig?: string;
  context?: string;
};

export type TargetConfig = StatusSettings & {
  id: string;
  title: string;
  repository: string;
  branch: string;
  pathTemplate: string;
  /** The folder that holds every path of the template: empty, or ending in a slash. */
  folder: string;
  /** Where raw ClusterbookClusters are looked for, in the same form. */
  importFolders: string[];
  kubernetes: ClusterAccess & { dryRun?: ClusterAccess };
  operatorCluster?: ClusterAccess;
  /** Where Argo CD runs, if that is not where the operator does. */
  argoCdCluster?: ClusterAccess;
  /** The addresses of the sources that are no cluster, by the name under which profiles read them. */
  sourceUrls: Record<string, string>;
  whenUnreachable: 'refuse' | 'proceed';
  access: AccessRule[];
  /** Groups, users and `service:` subjects that may read every namespace. */
  readers: string[];
  privilegedLabels: string[];
  pullRequests: PullRequestSettings;
  help?: string;
  entities: EntityTemplate[];
};

const KEY = 'clusterRegistration.targets';

// Either lets the cluster's Argo CD project deploy anything from anywhere.
const PERMISSIVE_PROJECT_LABELS = ['allow-all', 'tier=dev'];

/** Ids stand in annotations, URLs and branch names. */
function readId(config: Config): string {
  const id = config.getString('id');
  if (!/^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/.test(id)) {
    throw new Error(
      `The id '${id}' in ${KEY} may hold only lowercase letters, digits and hyphens.`,
    );
  }
  return id;
}

function readPathTemplate(config: Config, id: string): string {
  const template =
    config.getOptionalString('path') ?? 'clusters/{namespace}/{name}.yaml';
  const example = withWildcards(template).replace(
    /{(?:name|namespace|profile)}|\*/g,
    'x',
  );
  const valid =
    template.includes('{name}') &&
    !template.includes('*') &&
    /\.ya?ml$/.test(example) &&
    example.split('/').every(segment => /^\w[\w.-]*$/.test(segment));
  if (!valid) {
    throw new Error(
      `The path of target '${id}' in ${KEY} is '${template}'. It must be a relative path to a YAML file, with {name} and optionally {namespace}, {profile}, {labels.KEY}, {spec.PATH} or a label's or field's name, such as {site}.`,
    );
  }
  return template;
}

function readImportFolder(text: string): string {
  const segments = text.split('/').filter(each => each && each !== '.');
  if (
    text.startsWith('/') ||
    !segments.every(each => /^\w[\w.-]*$/.test(each))
  ) {
    throw new Error(
      `'${text}' under importFolders in ${KEY} is not a folder. Write it relative to the repository, as in argocd/clusters, or . for all of it.`,
    );
  }
  return segments.map(segment => `${segment}/`).join('');
}

function readOwner(text: string): string {
  const owner = normalizeOwner(text);
  if (!owner) {
    throw new Error(
      `'${text}' in ${KEY} is not a group. Write it as group:default/name.`,
    );
  }
  return owner;
}

function readAccessRule(config: Config): AccessRule {
  const secrets = config.getOptionalStringArray('secrets') ?? [];
  const malformed = secrets.find(
    pattern => !/^[\w.*-]+\/[\w.*-]+$/.test(pattern),
  );
  if (malformed !== undefined) {
    throw new Error(
      `'${malformed}' in ${KEY} is not a pattern of Secrets. Write it as argocd/payments-*.`,
    );
  }
  return {
    owner: readOwner(config.getString('group')),
    namespaces: config.getStringArray('namespaces'),
    services: config.getOptionalStringArray('services') ?? [],
    secrets,
    environments: config.getOptionalStringArray('environments'),
    providerConfigs: config.getOptionalStringArray('providerConfigs'),
    privileged: config.getOptionalBoolean('privileged') ?? false,
  };
}

/** For an identity that is never the pod's own. */
function readOtherAccess(
  config: Config | undefined,
  cluster: string,
): ClusterAccess | undefined {
  return (
    config && {
      cluster,
      kubeconfig: config.getString('kubeconfig'),
      context: config.getOptionalString('context'),
    }
  );
}

function readWhenUnreachable(config: Config): TargetConfig['whenUnreachable'] {
  const value = config.getOptionalString('whenUnreachable') ?? 'refuse';
  if (value !== 'refuse' && value !== 'proceed') {
    throw new Error(
      `whenUnreachable in ${KEY} is '${value}'. It must be refuse or proceed.`,
    );
  }
  return value;
}

function readTarget(config: Config): TargetConfig {
  const id = readId(config);
  const pathTemplate = readPathTemplate(config, id);
  const folder = pathTemplate.replace(/[^/{]*{.*/, '');
  const cluster = config.getString('kubernetes.cluster');
  const strings = (key: string): string[] =>
    config.getOptionalStringArray(key) ?? [];
  return {
    id,
    title: config.getOptionalString('title') ?? id,
    repository: config.getString('repository').replace(/(?:\.git)?\/*$/, ''),
    branch: config.getOptionalString('branch') ?? 'main',
    pathTemplate,
    folder,
    importFolders: [folder, ...strings('importFolders').map(readImportFolder)],
    kubernetes: {
      cluster,
      kubeconfig: config.getOptionalString('kubernetes.kubeconfig'),
      context: config.getOptionalString('kubernetes.context'),
      dryRun: readOtherAccess(
        config.getOptionalConfig('kubernetes.dryRun'),
        `${cluster} (dry runs)`,
      ),
    },
    operatorCluster: readOtherAccess(
      config.getOptionalConfig('operatorCluster'),
      'of the operator',
    ),
    argoCdCluster: readOtherAccess(
      config.has('argoCd.kubeconfig') || config.has('argoCd.context')
        ? config.getConfig('argoCd')
        : undefined,
      'of Argo CD',
    ),
    sourceUrls: Object.fromEntries(
      (config.getOptionalConfigArray('clusterbook') ?? []).map(each => [
        `clusterbook/${each.getOptionalString('providerConfig') ?? 'default'}`,
        each.getString('url').replace(/\/+$/, ''),
      ]),
    ),
    whenUnreachable: readWhenUnreachable(config),
    access: (config.getOptionalConfigArray('access') ?? []).map(readAccessRule),
    readers: strings('readers').map(reader =>
      reader.startsWith('service:') ? reader : readOwner(reader),
    ),
    privilegedLabels:
      config.getOptionalStringArray('privilegedLabels') ??
      PERMISSIVE_PROJECT_LABELS,
    pullRequests: readPullRequestSettings(config, id),
    help: config.getOptionalString('help'),
    entities: readEntityTemplates(config, id),
    ...readStatusSettings(config, id),
  };
}

export function argoCdAccessOf(target: TargetConfig): ClusterAccess {
  return target.argoCdCluster ?? target.operatorCluster ?? target.kubernetes;
}

export function readTargets(root: Config): TargetConfig[] {
  const targets = (root.getOptionalConfigArray(KEY) ?? []).map(readTarget);
  const ids = targets.map(({ id }) => id);
  const duplicate = ids.find((id, index) => ids.indexOf(id) !== index);
  if (duplicate) {
    throw new Error(`The id '${duplicate}' appears twice in ${KEY}.`);
  }
  return targets;
}
