import {
  type Manifest,
  OWNER_ANNOTATION,
  apiVersionOf,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { JsonObject } from '@backstage/types';
import { createHash } from 'node:crypto';

const GATEWAY = {
  ciliumLb: true,
  ciliumGateway: true,
  certManagerInstall: true,
  certManagerSelfsigned: true,
  certManagerClusterCa: true,
};

/** A valid registration whose choices follow from its index, the same in every run. */
export function variedRegistration(index: number, namespace: string): Manifest {
  const dice = [...createHash('sha512').update(String(index)).digest()];
  const roll = (sides: number): number => (dice.pop() ?? 0) % sides;
  const oneIn = (sides: number, fields: JsonObject): JsonObject =>
    roll(sides) === 0 ? fields : {};
  const toggles = (...names: string[]): JsonObject =>
    Object.assign({}, ...names.map(name => oneIn(2, { [name]: roll(4) > 0 })));

  const name = `cluster-${index}`;
  const subnet = `10.${roll(200)}.${roll(200)}`;
  // No two ranges may overlap.
  const spare = `100.${64 + Math.floor(index / 256)}.${index % 256}`;
  const hasNfs = roll(4) === 0;
  return {
    apiVersion: apiVersionOf(registrationProfile.type),
    kind: registrationProfile.type.kind,
    metadata: {
      name,
      namespace,
      annotations: { [OWNER_ANNOTATION]: `group:default/team-${roll(40)}` },
    },
    spec: {
      ...oneIn(4, { clusterType: ['vsphere', 'proxmox', 'rke2'][roll(3)] }),
      ...oneIn(3, {
        kubeconfigSecretRef: { name: `${name}-admin`, namespace },
      }),
      ...oneIn(4, { server: { address: 'IP', port: 6443 + roll(3) } }),
      network: {
        key: subnet,
        ...oneIn(3, { releaseOnDelete: true }),
        ...oneIn(5, {
          lbRange: { start: `${spare}.200`, stop: `${spare}.220` },
        }),
      },
      labels: {
        env: ['dev', 'staging', 'prod'][roll(3)],
        ...oneIn(2, { 'example.org/cost-centre': `cc-${roll(250)}` }),
      },
      platform: {
        cicd: toggles('argoRollouts', 'crossplane', 'dapr', 'kro', 'tekton'),
        ...oneIn(2, { network: GATEWAY }),
        storage: {
          openebs: true,
          ...(hasNfs && { nfsCsiInstall: true, nfsCsiStorageclasses: true }),
        },
        security: toggles('externalSecrets', 'kyverno'),
      },
      ...(hasNfs && {
        settings: { nfs: { server: `${subnet}.5`, share: `/exports/${name}` } },
      }),
    },
  };
}
