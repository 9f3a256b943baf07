/**
 * The permissions of cluster registration, the reference that its entities
 * carry, and what its requests and their answers look like.
 *
 * @packageDocumentation
 */

export {
  type ClusterRegistrationPermission,
  RESOURCE_TYPE_CLUSTER_REGISTRATION,
  clusterRegistrationDoctorPermission,
  clusterRegistrationPermissions,
} from './permissions';

export {
  type ResourceRef,
  formatResourceRef,
  parseResourceRef,
} from './engine/fleet/ResourceRef';
export { RESOURCE_ANNOTATION } from './engine/manifest/annotations';

export type {
  FacetValue,
  FleetRow,
  Outage,
  ResourcesResponse,
  UnreadableFile,
} from './api/fleetQuery';
export type { FleetItem, PlanResponse, RequestResponse } from './api/types';
export type { ChangePlan, ChangeResponse } from './api/changeTypes';
export type { DecommissionResponse } from './api/decommissionTypes';
export type {
  ChangeRequest,
  CreateRequest,
  DecommissionRequest,
  FleetFilter,
} from './engine/generated/requests';
export type { PlannedChange } from './engine/flows/change/types';
export type { Consequence } from './engine/profile/hooks/Consequence';
export type { FieldChange } from './engine/manifest/fields';
export type { DecommissionStep } from './engine/flows/decommission/types';
export type { Finding } from './engine/findings/Finding';
export type { FleetFacet } from './engine/fleet/FleetFilter';
export type {
  ArgoCdHealth,
  ArgoCdUnread,
  ComponentHealth,
  ComponentState,
} from './engine/status/argoCd/types';
export type {
  Impact,
  SetImpact,
  WorkloadFate,
} from './engine/status/argoCd/impact/types';
export type { PullRequestLink } from './engine/status/pullRequests';
export type {
  HandOver,
  HandOverStep,
  ImportItem,
  ImportPlan,
  ImportResponse,
} from './kinds/registration/import/types';
export type {
  ImportRequest,
  SecretMetadata,
} from './kinds/registration/import/generated/requests';
export type { Manifest, Metadata } from './engine/manifest/types';
export type { Draft } from './engine/flows/create/types';
export type {
  Description,
  Prerequisite,
} from './engine/profile/hooks/Description';
export type { Diagnosis } from './engine/profile/hooks/DiagnosisRule';
export type { FactRule } from './engine/profile/hooks/StatusRules';
export type { Phase, Summary } from './engine/status/types';
export type { Suggestion } from './engine/profile/hooks/Lookup';
