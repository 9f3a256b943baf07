import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { dnsLabel } from '../../xrd/fields';

const amount = (
  title: string,
  description: string,
  [minimum, usual, maximum]: [number, number, number],
): Schema => ({
  type: 'integer',
  title,
  description,
  minimum,
  maximum,
  default: usual,
});

const pool: Schema = {
  type: 'object',
  title: 'Machine pool',
  required: ['name'],
  properties: {
    name: {
      ...dnsLabel,
      maxLength: 20,
      title: 'Name',
      description: "Becomes part of the machines' names.",
    },
    role: {
      type: 'string',
      title: 'Role',
      description:
        'ControlPlane runs Kubernetes itself, Worker runs your workloads, and All does both.',
      enum: ['All', 'ControlPlane', 'Worker'],
      default: 'All',
    },
    quantity: amount('Machines', 'How many there are.', [1, 1, 100]),
    cpus: amount('CPUs', 'Of each machine.', [2, 4, 128]),
    memoryGiB: amount('Memory (GiB)', 'Of each machine.', [4, 8, 1024]),
    diskGiB: amount('Disk (GiB)', 'Of each machine.', [20, 40, 4096]),
  },
};

export const machinePools: Schema = {
  type: 'array',
  title: 'Machine pools',
  description:
    "Groups of identical machines that Rancher builds on vSphere. Changing a pool's size of machine replaces its machines, and removing a pool destroys them. Without pools, you join machines of your own.",
  minItems: 1,
  maxItems: 8,
  items: pool,
  'x-kubernetes-list-type': 'map',
  'x-kubernetes-list-map-keys': ['name'],
  'x-kubernetes-validations': [
    {
      rule: "self.exists(p, p.role != 'Worker')",
      message: 'One pool must have the role ControlPlane or All.',
    },
    {
      rule: "self.exists(p, p.role != 'ControlPlane')",
      message: 'One pool must have the role Worker or All.',
    },
    {
      // These machines hold etcd, so losing them all at once loses the cluster.
      rule: "self.exists(p, p.role != 'Worker' && oldSelf.exists(o, o.name == p.name && o.role != 'Worker'))",
      message:
        "This would destroy every machine that holds the cluster's data. Add the new control plane pool first, and remove the old one once it is up.",
    },
  ],
};
