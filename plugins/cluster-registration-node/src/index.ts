/**
 * The cluster registration service, for other backend plugins.
 *
 * @packageDocumentation
 */

export * from './ClusterRegistrationService';
export * from './clusterRegistrationServiceRef';
export * from './constants';
export * from './coalesce';
export * from './FleetDigest';
export * from './fleetFeed';
