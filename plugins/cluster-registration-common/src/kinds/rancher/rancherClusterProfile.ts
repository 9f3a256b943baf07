import type { Profile } from '../../engine/profile/Profile';
import { withCrossplaneFields } from '../../engine/schema/definition/servedSchema';
import { checkEnvironmentExists } from '../registration/checks/checkEnvironment';
import { registrationProfile } from '../registration/registrationProfile';
import {
  ENVIRONMENT_PATH,
  environmentName,
  environmentOf,
} from '../registration/settings/selectEnvironment';
import { checkProvisioning } from './checkProvisioning';
import { RANCHER_CLUSTER } from './constants';
import { describeProvisioning } from './describeProvisioning';
import { rancherClusterSchema } from './generated/schema';
import type { RancherClusterSpec } from './generated/types';
import { rancherModes } from './machineModes';
import { provisioningConsequences } from './provisioningConsequences';
import { rancherDiagnoses } from './rancherDiagnoses';
import { rancherEnvironment } from './rancherEnvironment';

/** Serves `RancherCluster`. */
export const rancherClusterProfile: Profile = {
  id: 'rancher-cluster',
  builtIn: true,
  noun: 'Rancher cluster',
  type: RANCHER_CLUSTER,
  schema: withCrossplaneFields(rancherClusterSchema),
  presets: [],
  entity: { type: 'rancher-cluster' },
  // Rancher keeps all its clusters in one namespace.
  nameScopes: ['rancher'],
  status: {
    facts: [
      { label: 'Rancher ID', path: 'status.clusterId' },
      { label: 'Kubeconfig Secret', path: 'status.connectionSecret' },
    ],
    healthy: ['Ready', 'Provisioned'],
    readyLabel: 'Provisioned',
    messagePath: 'status.message',
    exactSpec: true,
    diagnoses: rancherDiagnoses,
  },
  related: registrationProfile.related,
  check: ({ spec }, context) => [
    ...checkEnvironmentExists(spec ?? {}, environmentOf({ spec }, context)),
    ...checkProvisioning(
      spec as RancherClusterSpec,
      'spec',
      rancherEnvironment(spec, context),
    ),
  ],
  privileges: manifest => [
    { path: ENVIRONMENT_PATH, environment: environmentName(manifest) },
  ],
  consequences: (before, after) =>
    provisioningConsequences(
      before.spec as RancherClusterSpec,
      after.spec as RancherClusterSpec,
      'spec',
    ),
  decommissioning: {
    modes: ({ spec, status }, { inGit }) =>
      rancherModes({
        spec: inGit || status ? (spec as RancherClusterSpec) : undefined,
        reported: Boolean(status?.clusterId),
        inGit,
      }),
  },
  describe: manifest =>
    describeProvisioning(manifest.spec as RancherClusterSpec, manifest),
};
