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
  Patience,
} from './engine/profile/hooks/DiagnosisRule';
export type { Read } from './engine/profile/hooks/Lookup';
export type { Observations, Probe } from './engine/profile/hooks/Probe';
export type { ProfileContext } from './engine/profile/hooks/ProfileContext';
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
