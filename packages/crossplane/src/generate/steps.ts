import { FUNCTIONS } from '../functions';
import { readPackageFile } from '../readPackageFile';
import type { PipelineStep } from '../types';

/** Loads the EnvironmentConfigs whose `label` has the value of the XR's field. */
export function environmentStep(label: string, field: string): PipelineStep {
  return {
    step: 'environment',
    functionRef: FUNCTIONS.environmentConfigs,
    input: {
      apiVersion: 'environmentconfigs.fn.crossplane.io/v1beta1',
      kind: 'Input',
      spec: {
        environmentConfigs: [
          {
            type: 'Selector',
            selector: {
              // Single would fail where there is no EnvironmentConfig.
              mode: 'Multiple',
              sortByFieldPath: 'metadata.name',
              matchLabels: [
                {
                  key: label,
                  type: 'FromCompositeFieldPath',
                  valueFromFieldPath: field,
                },
              ],
            },
          },
        ],
      },
    },
  };
}

export function readKcl(configuration: string, file: string): string {
  return readPackageFile(`${configuration}/kcl/${file}`);
}

/** Inline KCL cannot import files, so a step's parts are joined into one program. */
export function kclStep(step: string, parts: string[]): PipelineStep {
  return {
    step,
    functionRef: FUNCTIONS.kcl,
    input: {
      apiVersion: 'krm.kcl.dev/v1alpha1',
      kind: 'KCLInput',
      spec: { source: parts.join('\n') },
    },
  };
}

export const autoReadyStep: PipelineStep = {
  step: 'auto-ready',
  functionRef: FUNCTIONS.autoReady,
};
