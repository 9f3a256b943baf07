import type { JsonObject } from '@backstage/types';
import {
  CLUSTERBOOK_CLUSTER,
  type DoctorResult,
  type Profile,
  type RegistrationEnvironment,
  apiVersionOf,
  catalogueOf,
  checkRegistration,
  compareXrd,
  failed,
  passed,
  resolveRegistration,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { EVENTS, rightsOn } from '../../kubernetes/Account';
import { typeOf } from '../../kubernetes/resourceTypes';
import {
  DEFAULT_ENVIRONMENT,
  type DefaultEnvironment,
  settingsIn,
} from '../defaultEnvironment';
import type { Platform } from '../Platform';
import { EXAMPLES, type Needed, type Requirement, role } from '../Requirement';

const ADMISSION = 'admissionregistration.k8s.io/v1';
const PROVIDER = 'kubernetes.m.crossplane.io/v1alpha1';
const PROVIDER_OBJECT = typeOf(PROVIDER, 'Object');
const PROVIDER_CONFIG = typeOf(PROVIDER, 'ClusterProviderConfig');
const CLUSTERBOOK_PROVIDER_CONFIG = typeOf(
  apiVersionOf(CLUSTERBOOK_CLUSTER),
  'ClusterbookProviderConfig',
);

const OPERATOR: Needed = {
  type: typeOf('apps/v1', 'Deployment'),
  name: 'clusterbook-operator',
  namespace: 'clusterbook-system',
  check: ({ metadata, status }) =>
    status?.availableReplicas
      ? undefined
      : failed(
          `The Deployment ${metadata.namespace}/${metadata.name} has no available replica, so no cluster gets registered.`,
          'Scale the operator up, or see why its pod does not start.',
        ),
};

// Other kinds' defaults share the label, so that one exists proves nothing.
const REGISTRATION_KEYS: (keyof RegistrationEnvironment)[] = [
  'providerConfigRef',
  'argocdNamespace',
  'network',
  'settings',
  'labels',
  'annotations',
];

function checkEnvironment(
  { data: environment }: DefaultEnvironment,
  profile: Profile,
): DoctorResult {
  if (!REGISTRATION_KEYS.some(key => key in environment)) {
    return failed(
      `No EnvironmentConfig with the label ${DEFAULT_ENVIRONMENT} holds defaults for registrations, so one that leaves its pool or a component’s settings to them is refused or held.`,
      'Apply examples/crossplane/environment-config.yaml, with your own values.',
    );
  }
  const invalid = checkRegistration(
    resolveRegistration(
      { apiVersion: '', kind: '', metadata: { name: 'doctor' }, spec: {} },
      environment,
      catalogueOf(profile),
    ),
  ).find(({ code }) => code === 'environment-invalid');
  if (invalid) {
    return failed(
      invalid.message,
      'Quote every value in its EnvironmentConfig, and keep labels valid in Kubernetes.',
    );
  }
  const pool = environment.network?.key;
  return passed(
    pool
      ? `Its pool is ${pool}.`
      : 'It has no pool, so each registration must name its own.',
  );
}

function requirements(environment: JsonObject): Requirement[] {
  const { providerConfigRef, networkProviderConfig, argocdNamespace, pool } =
    settingsIn(environment);
  return [
    {
      needs: [{ type: PROVIDER_CONFIG, name: providerConfigRef.value }],
      outcome: 'failed',
      effect: 'a registration that names no other never reaches the operator',
      fix: `Apply ${EXAMPLES}/provider-config.yaml, or correct the environment’s providerConfigRef.`,
    },
    {
      needs: [
        {
          type: CLUSTERBOOK_PROVIDER_CONFIG,
          name: networkProviderConfig.value,
        },
      ],
      inOperatorCluster: true,
      outcome: pool ? 'failed' : 'warning',
      effect: 'a registration that names no other gets no address',
      fix: 'Create the ClusterbookProviderConfig, or correct the environment’s network.providerConfig.',
    },
    {
      needs: [{ type: typeOf('v1', 'Namespace'), name: argocdNamespace.value }],
      inOperatorCluster: true,
      outcome: 'failed',
      effect: 'the operator cannot write Argo CD’s Secrets there',
      fix: 'Install Argo CD, or correct the environment’s argocdNamespace.',
    },
    {
      needs: [OPERATOR],
      inOperatorCluster: true,
      outcome: 'warning',
      effect:
        'no cluster gets registered, unless the operator runs under another name',
      fix: 'Install clusterbook-operator.',
    },
    {
      needs: role('cluster-registration-provider'),
      inOperatorCluster: true,
      outcome: 'warning',
      effect:
        'no cluster gets registered, unless another role lets provider-kubernetes write ClusterbookClusters',
      fix: `Apply ${EXAMPLES}/provider-rbac.yaml.`,
    },
    {
      needs: [
        typeOf(
          ADMISSION,
          'ValidatingAdmissionPolicy',
          'validatingadmissionpolicies',
        ),
        typeOf(ADMISSION, 'ValidatingAdmissionPolicyBinding'),
      ].map(type => ({ type, name: 'cluster-registration-owner' })),
      inOperatorCluster: true,
      outcome: 'warning',
      effect:
        'two registrations that race for one name can overwrite each other',
      fix: `Apply ${EXAMPLES}/owner-policy.yaml.`,
    },
  ];
}

export const registrationPlatform: Platform = {
  parts: [PROVIDER_OBJECT],
  // Objects count as Secrets anyway.
  guarded: [CLUSTERBOOK_CLUSTER],
  dependencies: [
    { type: PROVIDER_OBJECT, owner: 'provider-kubernetes' },
    {
      type: CLUSTERBOOK_CLUSTER,
      owner: 'clusterbook-operator',
      inOperatorCluster: true,
    },
  ].map(({ owner, ...needed }) => ({
    ...needed,
    effect: 'no registration can get ready',
    fix: `Install ${owner}, as packages/crossplane/cluster-registration/README.md says.`,
  })),
  lookupRights: {
    backend: rightsOn(PROVIDER_CONFIG, ['get']),
    operator: [
      ...rightsOn(CLUSTERBOOK_CLUSTER, ['get', 'list']),
      ...rightsOn(CLUSTERBOOK_PROVIDER_CONFIG, ['get']),
    ],
  },
  diagnosisRights: [
    ...rightsOn(EVENTS, ['list'], 'default'),
    ...rightsOn(OPERATOR.type, ['get'], OPERATOR.namespace, OPERATOR.name),
  ],
  checkEnvironment,
  compareXrd,
  requirements,
};
