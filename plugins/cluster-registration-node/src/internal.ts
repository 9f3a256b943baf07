/**
 * All that our own packages share, the public part included. Any release may
 * change it: see docs/stability.md.
 */

export * from './ClusterRegistrationService';
export * from './clusterRegistrationServiceRef';
export * from './constants';
export * from './coalesce';
export * from './FleetDigest';
export * from './fleetFeed';
export * from './fleetFeedServiceRef';
