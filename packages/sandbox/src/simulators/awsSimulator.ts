import { Simulator } from '../controller/Simulator';
import { startController } from '../controller/startController';
import { withConditions, writeStatus } from '../controller/status';
import type { KubernetesClient } from '../kubernetes/KubernetesClient';
import type { Kind, Resource } from '../kubernetes/types';

type Managed = Resource<{
  forProvider: { identifier?: string; engine?: string };
}>;

const EC2 = 'ec2.aws.m.upbound.io/v1beta1';

const OBSERVERS: [Kind, (resource: Managed) => object][] = [
  [
    { apiVersion: EC2, kind: 'SecurityGroup' },
    ({ metadata }) => ({ id: `sg-${metadata.uid?.slice(0, 8)}` }),
  ],
  [{ apiVersion: EC2, kind: 'SecurityGroupIngressRule' }, () => ({})],
  [
    { apiVersion: 'rds.aws.m.upbound.io/v1beta1', kind: 'Instance' },
    ({ spec }) => ({
      address: `${spec?.forProvider.identifier}.rds.example.org`,
      port: spec?.forProvider.engine === 'mysql' ? 3306 : 5432,
    }),
  ],
];

/** Plays provider-aws for the database example: it reports each resource as ready, and builds nothing. */
export function awsSimulator(options: {
  kubernetes: KubernetesClient;
  logDirectory: string;
}): Simulator {
  const { kubernetes: client, logDirectory } = options;
  return new Simulator('aws', logDirectory, (log, teardown) => {
    for (const [kind, observe] of OBSERVERS) {
      const reconcile = (resource: Managed): Promise<void> =>
        writeStatus(client, resource, {
          atProvider: observe(resource),
          conditions: withConditions(resource.status?.conditions, [
            { type: 'Synced', status: 'True', reason: 'ReconcileSuccess' },
            { type: 'Ready', status: 'True', reason: 'Available' },
          ]),
        });
      teardown.adopt(startController({ client, kind, log, reconcile }));
    }
  });
}
