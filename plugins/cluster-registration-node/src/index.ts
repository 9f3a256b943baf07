/**
 * The cluster registration service, for other backend plugins.
 *
 * @packageDocumentation
 */

export type {
  CallOptions,
  ClusterRegistrationService,
} from './ClusterRegistrationService';
export { clusterRegistrationServiceRef } from './clusterRegistrationServiceRef';
