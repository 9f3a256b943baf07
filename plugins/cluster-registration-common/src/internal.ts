/**
 * All that our own packages share, the public part included. Any release may
 * change it: see docs/stability.md.
 */

export * from './api/fleetQuery';
export * from './api/profileTypes';
export * from './api/resourceTypes';
export * from './api/viewerToken';
export * from './api/types';
export * from './builtInProfiles';
export * from './change';
export * from './claims';
export * from './cluster';
export * from './clusterApi';
export * from './decommission';
export * from './doctor';
export type { Finding } from './findings/Finding';
export * from './findings/fieldPath';
export {
  formatErrors,
  formatFinding,
  hasErrors,
  suggest,
} from './findings/findings';
export * from './fleet/competeForName';
export * from './fleet/entityName';
export * from './fleet/fileObstacle';
export * from './fleet/FleetFilter';
export * from './fleet/filterQuery';
export * from './fleet/parseFleetFilter';
export * from './fleet/isPartOfAnother';
export * from './fleet/history';
export * from './fleet/ResourceRef';
export * from './fleet/Traits';
export * from './fleet/types';
export * from './import';
export * from './kustomize';
export * from './manifest/annotations';
export * from './manifest/decodeText';
export * from './manifest/edit/ManifestFile';
export type { Edited } from './manifest/edit/rewriteDocument';
export {
  applyMergePatch,
  createMergePatch,
  isJsonObject,
} from './manifest/json';
export { YAML_LIMITS } from './manifest/limits';
export * from './manifest/readYaml';
export * from './manifest/readYamlBytes';
export * from './manifest/resourceType';
export * from './manifest/types';
export * from './manifest/writeYaml';
export * from './permissions';
export { type DraftContext, draftRequest } from './plan/draftRequest';
export { filePathOf } from './plan/filePathOf';
export * from './plan/planCreate';
export { OWNER_PATH, normalizeOwner } from './plan/resolveOwnership';
export * from './plan/topLevelFields';
export * from './plan/types';
export * from './profile/declared';
export * from './profile/definition';
export * from './profile/describeManifest';
export * from './profile/nearMiss';
export * from './profile/plainProfile';
export * from './profile/Profile';
export {
  type ValidationContext,
  validateManifest,
} from './profile/validateManifest';
export * from './rancher';
export * from './registration';
export * from './registration/profile/compareClusterbookClusters';
export * from './registration/profile/registrationProfile';
export * from './schema';
export * from './status';
export * from './transformed';
export * from './watch/followResources';
export { type ReadFailure, isSessionExpired } from './watch/ReadFailure';
export * from './world/lookupsFor';
export * from './world/types';
