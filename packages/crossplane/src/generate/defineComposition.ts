import {
  apiVersionOf,
  ENVIRONMENT_LABEL,
  type ResourceType,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Composition, PipelineStep } from '../types';
import { autoReadyStep, environmentStep } from './steps';

/** A Composition that loads the environment, runs the steps, and derives readiness. */
export function defineComposition(
  name: string,
  type: ResourceType,
  steps: PipelineStep[],
): Composition {
  return {
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'Composition',
    metadata: { name },
    spec: {
      compositeTypeRef: { apiVersion: apiVersionOf(type), kind: type.kind },
      mode: 'Pipeline',
      pipeline: [
        environmentStep(ENVIRONMENT_LABEL, 'spec.environmentConfig'),
        ...steps,
        autoReadyStep,
      ],
    },
  };
}
