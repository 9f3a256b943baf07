import type { TemplateExample } from '@backstage/plugin-scaffolder-node';
import type { JsonObject } from '@backstage/types';
import { stringify } from 'yaml';

function example(description: string, input: JsonObject): TemplateExample {
  const step = {
    id: 'change',
    name: 'Change',
    action: 'clusterRegistration:change',
    input,
  };
  return { description, example: stringify({ steps: [step] }) };
}

const resources = ['fleet/cluster-registration/team-payments/payments-dev'];
const kyverno = { spec: { platform: { security: { kyverno: true } } } };

export const examples: TemplateExample[] = [
  example('Switch Kyverno on for one cluster.', { resources, patch: kyverno }),
  example('Remove a label, and switch off a component that gets deleted.', {
    resources,
    patch: {
      spec: {
        labels: { env: null },
        platform: { network: { ciliumLb: false } },
      },
    },
    confirm: true,
  }),
  example('Switch Kyverno on for a team’s dev clusters, ten at a time.', {
    filter: { owner: 'payments', label: 'env=dev' },
    patch: kyverno,
    waveSize: 10,
  }),
  example('Hand a team’s clusters to another owner.', {
    filter: { owner: 'payments' },
    owner: 'billing',
  }),
];
