/**
 * The fleet index, pull requests and REST API of cluster registration.
 *
 * @packageDocumentation
 */

export { clusterRegistrationPlugin as default } from './plugin';
export {
  type OwnedResource,
  clusterRegistrationConditions,
  createClusterRegistrationConditionalDecision,
} from './auth/rules';
