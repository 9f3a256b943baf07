/**
 * The types of a profile's code, for the modules that add a kind.
 *
 * @packageDocumentation
 */

export type {
  Condition,
  LiveResource,
  ResourceType,
} from './engine/manifest/types';
export type {
  DiagnosisRule,
  Observations,
  Patience,
  Probe,
  ProfileContext,
  Read,
} from './engine/profile/hooks';
export type { ProfileCode, ProfileOptions } from './engine/profile/Profile';

// The public types that those refer to.
export type {
  Consequence,
  Description,
  Diagnosis,
  FactRule,
  Finding,
  Manifest,
  Metadata,
  Prerequisite,
} from './index';
