export { buildConfigurations } from './buildConfigurations';
export { loadConfigurations } from './loadConfigurations';
export { KclRuntime } from './pipeline/KclRuntime';
export { runPipeline } from './pipeline/runPipeline';
export type {
  EnvironmentConfig,
  PipelineRequest,
  PipelineResult,
} from './pipeline/types';
export type { Composition, Configuration, Crd, Xrd } from './types';
export { crdFromXrd } from './xrd/crdFromXrd';
