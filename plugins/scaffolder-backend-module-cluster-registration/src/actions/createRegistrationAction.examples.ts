import type { TemplateExample } from '@backstage/plugin-scaffolder-node';
import type { JsonObject } from '@backstage/types';
import { stringify } from 'yaml';

function example(description: string, input: JsonObject): TemplateExample {
  const step = {
    id: 'register',
    name: 'Register',
    action: 'clusterRegistration:create',
    input,
  };
  return { description, example: stringify({ steps: [step] }) };
}

export const examples: TemplateExample[] = [
  example(
    'Register a cluster with the platform’s defaults and no components.',
    {
      name: 'payments-dev',
      owner: 'group:default/payments',
    },
  ),
  example('Start from a preset, add Tekton and leave Kyverno out.', {
    name: 'payments-ci',
    owner: 'payments',
    preset: 'web',
    spec: {
      platform: { cicd: { tekton: true }, security: { kyverno: false } },
    },
  }),
  example(
    'Name the namespace, the nodes’ subnet and the kubeconfig’s Secret.',
    {
      name: 'payments-prod',
      namespace: 'team-payments',
      owner: 'group:default/payments',
      description: 'Takes card payments.',
      spec: {
        network: { key: '10.31.104' },
        kubeconfigSecretRef: { name: 'payments-prod-admin' },
      },
    },
  ),
];
