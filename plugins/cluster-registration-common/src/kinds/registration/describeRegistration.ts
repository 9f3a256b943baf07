import type { JsonValue } from '@backstage/types';
import get from 'lodash/get';
import isEqual from 'lodash/isEqual';
import { componentFeatures } from '../../engine/profile/componentHooks';
import type {
  Description,
  Prerequisite,
} from '../../engine/profile/hooks/Description';
import type { Schema } from '../../engine/schema/Schema';
import { schemaAt } from '../../engine/schema/schemaAt';
import { registrationSchema } from './generated/schema';
import type { RegistrationReason } from './reasons';
import type { ResolvedRegistration } from './settings/resolveRegistration';
import type { Resolved, ResolvedSettings } from './settings/resolveSettings';
import { teamKubeconfigName } from './settings/teamKubeconfig';
import { shellWord } from './shellWord';

type Setting = Description['settings'][number];

export const KUBECONFIG_SETTING = 'Kubeconfig Secret';

const SOURCES: Record<Resolved<unknown>['source'], string> = {
  manifest: 'chosen',
  environment: 'platform default',
  default: 'default',
  pinned: 'fixed at registration',
};

const MAY_LACK_ITS_SECRET: (string | undefined)[] = [
  undefined,
  'Creating',
  'WaitingForOperator',
  'ExistingSecretNotFound',
] satisfies (RegistrationReason | undefined)[];

const SELDOM_SET = [
  'network.providerConfig',
  'network.releaseOnDelete',
  'server.port',
  'server.subdomain',
  'autoProject',
  'environmentConfig',
  'argocdNamespace',
  'providerConfigRef',
  'managementPolicies',
];

const yesOrNo = (on: boolean): string => (on ? 'yes' : 'no');

function setting<T>(
  label: string,
  resolved: Resolved<T> | undefined,
  show: (value: T) => string = String,
): Setting[] {
  return resolved
    ? [{ label, value: show(resolved.value), source: SOURCES[resolved.source] }]
    : [];
}

/** For the fields that change what happens, and that most manifests leave alone. */
function unusual(label: string, value: string | false | undefined): Setting[] {
  return value ? [{ label, value, source: SOURCES.manifest }] : [];
}

function addressSettings({
  reservesAddress,
  pool,
  createDNS,
}: ResolvedSettings): Setting[] {
  if (!reservesAddress.value) {
    return setting('Reserves an address', reservesAddress, () => 'no');
  }
  return [
    ...setting(
      'Nodes’ subnet',
      pool ?? { value: 'not known', source: 'environment' },
    ),
    ...setting('DNS record', createDNS, yesOrNo),
  ];
}

function specField(path: string): Schema {
  return schemaAt(registrationSchema, ['spec', ...path.split('.')]) ?? {};
}

function settingsOf(resolved: ResolvedRegistration): Setting[] {
  const { manifest, spec } = resolved;
  const { clusterType, server, network, managementPolicies } = spec;
  const range = network?.lbRange;
  const kubeconfig = resolved.kubeconfigSecret;
  const secretName = (secret: { namespace: string; name: string }): string =>
    `${secret.namespace}/${secret.name}`;
  return [
    ...unusual('Cluster type', clusterType !== 'default' && clusterType),
    ...addressSettings(resolved),
    ...unusual(
      'Load balancer range',
      range &&
        (range.count
          ? `${range.count} addresses`
          : `${range.start} to ${range.stop}`),
    ),
    ...setting(
      KUBECONFIG_SETTING,
      kubeconfig && kubeconfig.value.name === teamKubeconfigName(manifest)
        ? { ...kubeconfig, source: 'default' }
        : kubeconfig,
      secretName,
    ),
    ...setting('Existing Argo CD Secret', resolved.existingSecret, secretName),
    ...unusual(
      'Argo CD connects to',
      server?.address !== 'Kubeconfig' && server?.address,
    ),
    ...resolved.components.catalogue.settings.flatMap(({ path, schema }) =>
      setting(schema.title ?? path, resolved.componentSettings[path]),
    ),
    ...Object.entries(resolved.labels).flatMap(([key, value]) =>
      setting('Label', {
        value: `${key}=${value}`,
        source: spec.labels?.[key] === undefined ? 'environment' : 'manifest',
      }),
    ),
    ...Object.entries(spec.annotations ?? {}).flatMap(([key, value]) =>
      unusual('Annotation', `${key}=${value}`),
    ),
    ...SELDOM_SET.flatMap(path => {
      const { title = path, default: usual } = specField(path);
      const value: JsonValue | undefined = get(spec, path);
      const words =
        typeof value === 'boolean' ? yesOrNo(value) : [value].flat().join(', ');
      return unusual(
        title,
        value !== undefined && !isEqual(value, usual) && words,
      );
    }),
    ...unusual(
      'Removing the file',
      managementPolicies?.includes('Delete') && 'deregisters the cluster',
    ),
    ...unusual(
      'An unowned registration of this name',
      spec.adopt && 'is taken over',
    ),
  ];
}

function prerequisitesOf({
  kubeconfigSecret,
}: ResolvedSettings): Prerequisite[] {
  if (!kubeconfigSecret) {
    return [
      {
        id: 'existing-secret',
        title: 'The Argo CD Secret',
        text: 'The cluster must already be in Argo CD, under the Secret that is named here. Registration waits until it is.',
      },
    ];
  }
  const { name, namespace, key } = kubeconfigSecret.value;
  return [
    {
      id: 'kubeconfig',
      title: 'The kubeconfig',
      text: 'Argo CD reads the cluster’s kubeconfig from a Secret, which never goes into Git. Registration waits until it exists. Create it on the cluster where Argo CD runs, or ask the platform team to:',
      command: `kubectl create secret generic ${shellWord(name)} --namespace ${shellWord(namespace)} --from-file=${shellWord(key)}=./kubeconfig.yaml`,
    },
  ];
}

export function describeRegistration(
  resolved: ResolvedRegistration,
): Description {
  const { manifest, enabled } = resolved;
  return {
    features: componentFeatures(resolved.components.catalogue, enabled),
    settings: settingsOf(resolved),
    prerequisites: MAY_LACK_ITS_SECRET.includes(manifest.status?.reason)
      ? prerequisitesOf(resolved)
      : [],
  };
}
