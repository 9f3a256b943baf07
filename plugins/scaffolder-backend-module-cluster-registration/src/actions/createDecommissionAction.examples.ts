import type { TemplateExample } from '@backstage/plugin-scaffolder-node';
import { stringify } from 'yaml';

function example(description: string, mode: string): TemplateExample {
  const input = {
    resource: 'fleet/cluster-registration/team-payments/payments-dev',
    mode,
    confirm: 'payments-dev',
  };
  const step = {
    id: 'decommission',
    name: 'Take the next step',
    action: 'clusterRegistration:decommission',
    input,
  };
  return { description, example: stringify({ steps: [step] }) };
}

export const examples: TemplateExample[] = [
  example('Deregister a cluster, and release its address', 'deregister'),
  example('Stop managing a cluster, and keep it registered', 'keep'),
];
