import type { TargetView } from '../engine/access/TargetView';
import { draftRequest } from '../engine/flows/create/draftRequest';
import type { CreateRequest } from '../engine/generated/requests';
import { ENVIRONMENT_LABEL } from '../kinds/registration/constants';
import { registrationProfile } from '../kinds/registration/registrationProfile';

export const profile = {
  ...registrationProfile,
  presets: [
    {
      id: 'secure',
      title: 'Secure',
      spec: {
        labels: { env: 'prod' },
        platform: { security: { kyverno: true, externalSecrets: true } },
      },
    },
  ],
};

export const target: TargetView = {
  id: 'fleet',
  title: 'Fleet',
  pathTemplate: 'clusters/{namespace}/{name}.yaml',
  grants: [
    {
      owner: 'group:default/payments',
      namespaces: ['team-payments'],
      secrets: ['argocd/payments-*'],
      privileged: false,
    },
    {
      owner: 'group:default/platform',
      namespaces: ['team-platform', 'infra'],
      secrets: [],
      privileged: true,
    },
  ],
  privilegedLabels: ['allow-all', 'tier=dev', '*-pr-preview'],
  reservedSecrets: ['argocd/payments-*', 'argocd/billing-*'],
};

export const related = [
  {
    apiVersion: 'apiextensions.crossplane.io/v1beta1',
    kind: 'EnvironmentConfig',
    metadata: { name: 'defaults', labels: { [ENVIRONMENT_LABEL]: 'default' } },
    data: { network: { key: '10.31.103' } },
  },
];

export function draft(request: Partial<CreateRequest> = {}) {
  return draftRequest(
    { name: 'edge-1', owner: 'payments', ...request },
    { profile, target, related },
  );
}

/** Each error as "code at path". */
export function errorsOf({
  findings,
}: {
  findings: { severity: string; code: string; path: string }[];
}) {
  return findings
    .filter(({ severity }) => severity === 'error')
    .map(({ code, path }) => `${code} at ${path}`);
}
