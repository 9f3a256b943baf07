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
} from './fleet/ResourceRef';
export { RESOURCE_ANNOTATION } from './manifest/annotations';

export type {
  FacetValue,
  FleetRow,
  Outage,
  ResourcesResponse,
  UnreadableFile,
} from './api/fleetQuery';
export type { FleetItem, PlanResponse, RequestResponse } from './api/types';
export type {
  ChangePlan,
  ChangeRequest,
  ChangeResponse,
  PlannedChange,
} from './change/api';
export type { Consequence, FieldChange } from './change/types';
export type {
  DecommissionRequest,
  DecommissionResponse,
  DecommissionStep,
} from './decommission/types';
export type { Finding } from './findings/Finding';
export type { FleetFacet, FleetFilter } from './fleet/FleetFilter';
export type { PullRequestLink } from './fleet/types';
export type {
  HandOver,
  HandOverStep,
  ImportItem,
  ImportPlan,
  ImportRequest,
  ImportResponse,
  SecretMetadata,
} from './import/types';
export type { Manifest, Metadata } from './manifest/types';
export type { CreateRequest, Draft } from './plan/types';
export type { Description, Prerequisite } from './profile/Profile';
export type { Diagnosis, FactRule, Phase, Summary } from './status/types';
export type { Suggestion } from './world/types';
