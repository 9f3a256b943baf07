import { CLUSTERBOOK_CLUSTER } from '../constants';
import type { ComponentSetting } from './types';

const CLUSTERBOOK = CLUSTERBOOK_CLUSTER.group;
const STORAGE = 'storage-platform.stuttgart-things.com';

type SettingRow = [
  path: string,
  annotation: string,
  required: ComponentSetting['required'],
];

const BY_COMPONENT: Record<string, SettingRow[]> = {
  'network.certManagerVaultPki': [
    ['vault.server', `${CLUSTERBOOK}/vault-server`, 'always'],
    ['vault.pkiPath', `${CLUSTERBOOK}/vault-pki-path`, 'always'],
    ['vault.authMethod', `${CLUSTERBOOK}/vault-auth-method`, 'never'],
    ['vault.tokenSecret', `${CLUSTERBOOK}/vault-token-secret`, 'token'],
    ['vault.authMount', `${CLUSTERBOOK}/vault-k8s-auth-mount`, 'kubernetes'],
    ['vault.authRole', `${CLUSTERBOOK}/vault-k8s-auth-role`, 'kubernetes'],
    ['vault.authServiceAccount', `${CLUSTERBOOK}/vault-k8s-auth-sa`, 'never'],
  ],
  'storage.nfsCsiStorageclasses': [
    ['nfs.server', `${STORAGE}/nfs-server`, 'always'],
    ['nfs.share', `${STORAGE}/nfs-share`, 'always'],
    ['nfs.version', `${STORAGE}/nfs-version`, 'never'],
    ['nfs.storageClassName', `${STORAGE}/nfs-name`, 'never'],
    ['nfs.subdir', `${STORAGE}/nfs-subdir`, 'never'],
    ['nfs.mountPermissions', `${STORAGE}/nfs-mount-permissions`, 'never'],
  ],
  'network.ciliumGatewaySecondary': [
    ['secondaryFqdn', `${CLUSTERBOOK}/fqdn-secondary`, 'always'],
  ],
  'network.certManagerClusterCa': [
    ['wildcardIssuer', `${CLUSTERBOOK}/wildcard-issuer-name`, 'never'],
  ],
};

export const COMPONENT_SETTINGS: readonly ComponentSetting[] = Object.entries(
  BY_COMPONENT,
).flatMap(([component, rows]) =>
  rows.map(([path, annotation, required]) => ({
    path,
    annotation,
    component,
    required,
  })),
);
