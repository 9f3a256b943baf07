import type { JsonObject } from '@backstage/types';
import type {
  Condition,
  LiveResource,
  Manifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Composition } from '../types';
import type { KclRuntime } from './KclRuntime';

export type EnvironmentConfig = LiveResource & { data?: JsonObject };

export type ResourceSelector = {
  apiVersion: string;
  kind: string;
  name: string;
  namespace?: string;
};

export type PipelineRequest = {
  runtime: KclRuntime;
  composition: Composition;
  /** As the API server holds it: with schema defaults, and its status. */
  xr: LiveResource;
  /** The composed resources that exist, by their names in the Composition. */
  observed?: Record<string, LiveResource>;
  /** All of them: the Composition selects its own. */
  environmentConfigs?: readonly EnvironmentConfig[];
  /** Reads a resource that a function requires. By default none exists. */
  lookUp?: (selector: ResourceSelector) => Promise<LiveResource | undefined>;
};

export type PipelineResult = {
  /**
   * By their names in the Composition. Crossplane adds the namespace, the
   * owner reference and its own labels when it applies them.
   */
  resources: Record<string, { resource: Manifest; ready: boolean }>;
  /** The XR's whole status but for its conditions: a field left out is removed. */
  status: JsonObject;
  /** The Composition's own. Crossplane adds `Synced` and `Ready`. */
  conditions: Condition[];
  /** Whether every composed resource is ready, which is the XR's `Ready`. */
  ready: boolean;
};

/** What one step hands to the next. */
export type PipelineState = {
  context: JsonObject;
  /** `ready` is undefined until a step decides it. */
  desired: Record<string, { resource: Manifest; ready?: boolean }>;
  status: JsonObject;
  conditions: Condition[];
};

/** Emulates one composition function. It throws where the real one returns a fatal result. */
export type CompositionFunction = (
  input: JsonObject | undefined,
  state: PipelineState,
  request: Required<PipelineRequest>,
) => PipelineState | Promise<PipelineState>;
