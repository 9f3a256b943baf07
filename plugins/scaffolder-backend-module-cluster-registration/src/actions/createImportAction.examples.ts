import type { TemplateExample } from '@backstage/plugin-scaffolder-node';
import type { JsonObject } from '@backstage/types';
import { stringify } from 'yaml';

function example(description: string, input: JsonObject): TemplateExample {
  const step = {
    id: 'import',
    name: 'Import',
    action: 'clusterRegistration:import',
    input,
  };
  return { description, example: stringify({ steps: [step] }) };
}

export const examples: TemplateExample[] = [
  example('Take the next step of two clusters’ hand-over.', {
    names: ['payments-dev', 'payments-prod'],
    owner: 'group:default/payments',
  }),
  example(
    'Go ahead although the environment adds a label that the cluster lacks.',
    {
      names: ['lab'],
      owner: 'payments',
      namespace: 'team-payments',
      accept: ['lab:spec.labels.env'],
    },
  ),
  example('Keep the effect of older labels on the Argo CD Secret.', {
    names: ['lab'],
    owner: 'payments',
    secrets: [
      {
        name: 'cluster-lab',
        labels: { env: 'test', 'security-platform/kyverno': 'false' },
      },
    ],
  }),
];
