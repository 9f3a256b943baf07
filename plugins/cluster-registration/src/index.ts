/**
 * The registration form and the live status card, for the legacy frontend
 * system. The new one takes the default export of `/alpha`.
 *
 * @packageDocumentation
 */

export { hasClusterRegistration } from './hasClusterRegistration';
export {
  ClusterFleetPage,
  EntityClusterDetailsContent,
  EntityClusterStatusCard,
  clusterRegistrationFields,
  clusterRegistrationPlugin,
} from './plugin';
export { clusterRegistrationTranslationRef } from './translation/clusterRegistrationTranslationRef';
