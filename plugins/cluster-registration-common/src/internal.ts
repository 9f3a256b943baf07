/**
 * All that our own packages share, the public part included. Any release may
 * change it: see docs/stability.md.
 */

export * from './api/BackendClient';
export * from './api/changeTypes';
export * from './api/decommissionTypes';
export * from './api/filterQuery';
export * from './api/fleetQuery';
export * from './api/historyTypes';
export * from './api/profileTypes';
export * from './api/resourceTypes';
export * from './api/schemas';
export * from './api/taskLog';
export * from './api/types';
export type * from './engine/generated/requests';
export * from './kinds/builtInProfiles';
export * from './engine/flows/change';
export * from './engine/access';
export * from './engine/claims';
export * from './engine/findings/someNames';
export { isEncrypted } from './engine/manifest/encrypted';
export * from './engine/manifest/fields';
export * from './engine/manifest/findStrayCharacter';
export * from './engine/manifest/owner';
export * from './engine/profile/Declarations';
export * from './engine/profile/hooks';
export * from './engine/profile/serverFindings';
export { schemaAt } from './engine/schema/schemaAt';
export * from './kinds/doctor/compareXrd';
export * from './kinds/cluster';
export * from './kinds/capi';
export * from './engine/flows/decommission';
export * from './engine/doctor';
export type { Finding } from './engine/findings/Finding';
export * from './engine/findings/fieldPath';
export {
  didYouMean,
  errorAt,
  formatErrors,
  formatFinding,
  hasErrors,
  infoAt,
  suggest,
  warningAt,
} from './engine/findings/findings';
export * from './engine/fleet/competeForName';
export * from './engine/fleet/entityName';
export * from './engine/fleet/checkFile';
export * from './engine/fleet/FleetFilter';
export * from './engine/fleet/isPartOfAnother';
export * from './engine/fleet/ResourceRef';
export * from './engine/fleet/types';
export * from './kinds/registration/import';
export * from './engine/kustomize';
export * from './engine/manifest/annotations';
export * from './engine/manifest/decodeText';
export * from './engine/edit/editsConflict';
export * from './engine/edit/ManifestFile';
export type { Edited } from './engine/edit/rewriteDocument';
export {
  applyMergePatch,
  createMergePatch,
  isJsonObject,
} from './engine/manifest/json';
export { YAML_LIMITS } from './engine/manifest/limits';
export * from './engine/manifest/readYaml';
export * from './engine/manifest/readYamlBytes';
export * from './engine/manifest/resourceType';
export * from './engine/manifest/types';
export * from './engine/manifest/writeYaml';
export * from './permissions';
export {
  type DraftContext,
  draftRequest,
} from './engine/flows/create/draftRequest';
export { filePathOf } from './engine/flows/create/filePathOf';
export * from './engine/flows/create/planCreate';
export * from './engine/schema/topLevelFields';
export * from './engine/flows/create/types';
export * from './engine/profile/declared';
export * from './engine/profile/definition';
export * from './engine/profile/describeManifest';
export * from './engine/profile/nearMiss';
export * from './engine/profile/plainProfile';
export * from './engine/profile/Profile';
export * from './engine/profile/profileFromOptions';
export {
  type ValidationContext,
  validateManifest,
} from './engine/profile/validateManifest';
export * from './kinds/rancher';
export * from './kinds/registration';
export * from './kinds/registration/operator/compareClusterbookClusters';
export * from './kinds/registration/registrationProfile';
export * from './engine/schema';
export * from './engine/status';
export * from './engine/transformed';
export * from './engine/watch/followResources';
export { type ReadFailure, isSessionExpired } from './engine/watch/ReadFailure';
export * from './engine/flows/create/lookupsFor';
