/** The events topic on which the backend publishes each {@link FleetChange}. */
export const FLEET_CHANGED_TOPIC = 'cluster-registration.fleet-changed';

/** The events topic on which the backend says that `listProfiles` has changed. */
export const PROFILES_CHANGED_TOPIC = 'cluster-registration.profiles-changed';

/**
 * Names the service that started a scaffolder task. Backstage's own tokens lose
 * that subject on the way, so the backend believes this from the scaffolder only.
 */
export const SERVICE_SUBJECT_HEADER = 'cluster-registration-service-subject';
