/**
 * All that our own packages share, the public part included. Any release may
 * change it: see docs/stability.md.
 */

export type { BackendFetch } from './api/BackendClient';
export * from './api/changeTypes';
export * from './api/decommissionTypes';
export * from './api/filterQuery';
export {
  type FacetValue,
  type FleetOrder,
  type FleetRow,
  MAX_FACET_VALUES,
  type Outage,
  type PoolUsage,
  type PoolsResponse,
  type ResourcesQuery,
  type ResourcesResponse,
  type UnreadableFile,
} from './api/fleetQuery';
export * from './api/historyTypes';
export * from './api/profileTypes';
export * from './api/resourceTypes';
export * from './api/schemas/changeRequestSchema';
export * from './api/schemas/checkInput';
export * from './api/schemas/createRequestSchema';
export * from './api/schemas/decommissionRequestSchema';
export { jsonObject, optionalText } from './api/schemas/fields';
export {
  fleetFilterSchema,
  parseFleetFilter,
} from './api/schemas/fleetFilterSchema';
export * from './api/schemas/pageSchema';
export * from './api/schemas/parseChoices';
export * from './api/schemas/parseRef';
export * from './api/taskLog';
export * from './api/types';
export * from './engine/access/grantsFor';
export * from './engine/access/rbacFor';
export * from './engine/access/TargetView';
export {
  VIEWER_ACCOUNT,
  isWatchable,
  viewerHeaders,
} from './engine/access/viewer';
export * from './engine/claims/claimsOf';
export * from './engine/claims/ClaimTable';
export {
  clashFinding,
  covers,
  describeClash,
} from './engine/claims/compareClaims';
export * from './engine/claims/worstCompetitor';
export * from './engine/doctor/AccessReview';
export * from './engine/doctor/DoctorResult';
export * from './engine/doctor/examineProxy';
export {
  type GroupResource,
  READS,
  type Right,
  describeRights,
  howToRevoke,
  isDangerous,
  readsAnyOf,
} from './engine/doctor/rights';
export * from './engine/doctor/types';
export * from './engine/edit/editsConflict';
export * from './engine/edit/ManifestFile';
export {
  type PathSegments,
  formatPath,
  isWithin,
  parsePath,
} from './engine/findings/fieldPath';
export * from './engine/findings/Finding';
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
export * from './engine/findings/someNames';
export * from './engine/fleet/checkFile';
export * from './engine/fleet/competeForName';
export * from './engine/fleet/entityName';
export * from './engine/fleet/FleetFilter';
export * from './engine/fleet/isPartOfAnother';
export * from './engine/fleet/ResourceRef';
export * from './engine/fleet/types';
export {
  OUTCOME_WORDS,
  countOutcomes,
  formatChange,
  gather,
} from './engine/flows/change/describeChanges';
export { draftChange } from './engine/flows/change/draftChange';
export * from './engine/flows/change/draftFileChange';
export * from './engine/flows/change/fieldSchema';
export { fieldAt } from './engine/flows/change/itemFields';
export * from './engine/flows/change/lockedFields';
export * from './engine/flows/change/mergeLists';
export { checkSeen, seenIn, unseen } from './engine/flows/change/otherEdits';
export * from './engine/flows/change/planChange';
export * from './engine/flows/change/planWave';
export * from './engine/flows/change/resolveItems';
export * from './engine/flows/change/types';
export * from './engine/flows/change/unifiedDiff';
export * from './engine/flows/change/valueOfText';
export {
  type DraftContext,
  draftRequest,
} from './engine/flows/create/draftRequest';
export * from './engine/flows/create/filePathOf';
export * from './engine/flows/create/lookupsFor';
export * from './engine/flows/create/planCreate';
export * from './engine/flows/create/types';
export * from './engine/flows/decommission/branches';
export * from './engine/flows/decommission/describeProgress';
export * from './engine/flows/decommission/planDecommission';
export * from './engine/flows/decommission/types';
export * from './engine/generated/requests';
export { checkKustomizedEdit } from './engine/kustomize/checkBuilds';
export * from './engine/kustomize/foldEntries';
export * from './engine/kustomize/kustomization';
export * from './engine/kustomize/Kustomizations';
export { folderOf } from './engine/kustomize/paths';
export * from './engine/kustomize/withoutResources';
export * from './engine/manifest/annotations';
export * from './engine/manifest/decodeText';
export {
  type FieldChange,
  type PatchField,
  fieldsOfPatch,
  patchOfFields,
  valueAt,
} from './engine/manifest/fields';
export * from './engine/manifest/findStrayCharacter';
export {
  applyMergePatch,
  createMergePatch,
  isJsonObject,
} from './engine/manifest/json';
export { YAML_LIMITS } from './engine/manifest/limits';
export * from './engine/manifest/owner';
export * from './engine/manifest/readYaml';
export * from './engine/manifest/readYamlBytes';
export * from './engine/manifest/resourceType';
export * from './engine/manifest/types';
export { writeYaml } from './engine/manifest/writeYaml';
export * from './engine/profile/Declarations';
export { fieldDefaults } from './engine/profile/declared/fieldDefaults';
export {
  findSecrets,
  secretFields,
} from './engine/profile/declared/findSecrets';
export * from './engine/profile/declared/idleFields';
export * from './engine/profile/declared/missingCode';
export * from './engine/profile/declared/references';
export * from './engine/profile/declared/withCode';
export * from './engine/profile/declared/withoutSecrets';
export * from './engine/profile/definition/buildProfile';
export * from './engine/profile/definition/checkReferences';
export * from './engine/profile/definition/draftDefinition';
export * from './engine/profile/definition/findDefinition';
export * from './engine/profile/definition/parseDefinition';
export * from './engine/profile/definition/ProfileDefinition';
export * from './engine/profile/definition/ProfileError';
export * from './engine/profile/describeManifest';
export * from './engine/profile/hooks/Claim';
export * from './engine/profile/hooks/Consequence';
export * from './engine/profile/hooks/Description';
export * from './engine/profile/hooks/DiagnosisRule';
export * from './engine/profile/hooks/Lookup';
export * from './engine/profile/hooks/Probe';
export * from './engine/profile/hooks/Traits';
export * from './engine/profile/nearMiss';
export * from './engine/profile/plainProfile';
export * from './engine/profile/Profile';
export * from './engine/profile/profileFromOptions';
export * from './engine/profile/serverFindings';
export {
  type ValidationContext,
  validateManifest,
} from './engine/profile/validateManifest';
export * from './engine/schema/applyDefaults';
export * from './engine/schema/childSchema';
export * from './engine/schema/definition/crdsFromXrd';
export * from './engine/schema/definition/crossplaneFields';
export * from './engine/schema/definition/servedKinds';
export * from './engine/schema/definition/types';
export { itemsByKey } from './engine/schema/itemKeys';
export * from './engine/schema/mergeOverPreset';
export * from './engine/schema/Schema';
export { schemaAt } from './engine/schema/schemaAt';
export * from './engine/schema/summaryOf';
export * from './engine/schema/topLevelFields';
export * from './engine/status/differingFields';
export * from './engine/status/Evidence';
export { conditionsOf } from './engine/status/healthOf';
export * from './engine/status/mergeBlockers';
export * from './engine/status/pullRequests';
export * from './engine/status/shownPhase';
export * from './engine/status/summarize';
export * from './engine/status/timeline';
export * from './engine/status/types';
export * from './engine/transformed/asApplied';
export * from './engine/transformed/checkNewFile';
export * from './engine/transformed/despiteUnknown';
export { SKIP_MARKER } from './engine/transformed/markers';
export { HELM } from './engine/transformed/placeholdersIn';
export * from './engine/transformed/resolveWith';
export * from './engine/transformed/types';
export * from './engine/transformed/withValuesFrom';
export * from './engine/watch/followResources';
export { type ReadFailure, isSessionExpired } from './engine/watch/ReadFailure';
export * from './kinds/builtInProfiles';
export {
  checkVariableValues,
  variableValues,
} from './kinds/capi/checkVariables';
export * from './kinds/capi/clusterClasses';
export * from './kinds/capi/types';
export * from './kinds/cluster/clusterProfile';
export * from './kinds/cluster/constants';
export * from './kinds/cluster/generated/types';
export * from './kinds/doctor/compareXrd';
export * from './kinds/rancher/constants';
export * from './kinds/rancher/rancherClusterProfile';
export * from './kinds/rancher/rancherEnvironment';
export * from './kinds/registration/access/offeredChoices';
export * from './kinds/registration/catalogue/components';
export * from './kinds/registration/catalogue/needs';
export * from './kinds/registration/catalogue/platforms';
export {
  AUTO_PROJECT_LABEL,
  NFS_GATE,
  RESERVED_ANNOTATIONS,
  RESERVED_LABELS,
} from './kinds/registration/catalogue/reservedKeys';
export * from './kinds/registration/catalogue/settings';
export * from './kinds/registration/catalogue/types';
export * from './kinds/registration/checks/checkRegistration';
export {
  CLUSTERBOOK_CLUSTER,
  CLUSTER_REGISTRATION,
  ENVIRONMENT_LABEL,
  LABEL_SYNTAX,
  REGISTRATION_OWNER_ANNOTATION,
} from './kinds/registration/constants';
export * from './kinds/registration/generated/schema';
export * from './kinds/registration/generated/types';
export { checkImportable } from './kinds/registration/import/checkRaw';
export * from './kinds/registration/import/convertCluster';
export * from './kinds/registration/import/findingsOfImport';
export * from './kinds/registration/import/generated/requests';
export * from './kinds/registration/import/handOverOf';
export * from './kinds/registration/import/importRequestSchema';
export {
  acceptDifferences,
  acceptanceOf,
  fileDrift,
} from './kinds/registration/import/notKept';
export { protectionFor } from './kinds/registration/import/protection';
export * from './kinds/registration/import/RegistrationClient';
export * from './kinds/registration/import/runningProfile';
export * from './kinds/registration/import/secretMetadata';
export * from './kinds/registration/import/types';
export * from './kinds/registration/import/writtenSwitches';
export * from './kinds/registration/operator/compareClusterbookClusters';
export * from './kinds/registration/operator/renderClusterbookCluster';
export * from './kinds/registration/reasons';
export * from './kinds/registration/registrationProfile';
export * from './kinds/registration/settings/enabledComponents';
export * from './kinds/registration/settings/resolveSettings';
export { selectEnvironment } from './kinds/registration/settings/selectEnvironment';
export { teamKubeconfigName } from './kinds/registration/settings/teamKubeconfig';
export * from './kinds/registration/types';
export * from './permissions';
