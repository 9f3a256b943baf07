import mapValues from 'lodash/mapValues';
import { FUNCTIONS } from '../functions';
import { autoReady } from './autoReady';
import { environmentConfigs } from './environmentConfigs';
import { kcl } from './kcl';
import type {
  CompositionFunction,
  PipelineRequest,
  PipelineResult,
  PipelineState,
} from './types';

const EMULATORS = new Map<string, CompositionFunction>([
  [FUNCTIONS.environmentConfigs.name, environmentConfigs],
  [FUNCTIONS.kcl.name, kcl],
  [FUNCTIONS.autoReady.name, autoReady],
]);

/**
 * Runs a Composition once, as Crossplane would. Its KCL runs in the real
 * runtime; the functions around it are emulated. Throws on a fatal result.
 */
export async function runPipeline(
  request: PipelineRequest,
): Promise<PipelineResult> {
  const complete = {
    ...request,
    observed: request.observed ?? {},
    environmentConfigs: request.environmentConfigs ?? [],
    lookUp: request.lookUp ?? (async () => undefined),
  };
  let state: PipelineState = {
    context: {},
    desired: {},
    status: {},
    conditions: [],
  };

  for (const { step, functionRef, input } of request.composition.spec
    .pipeline) {
    const run = EMULATORS.get(functionRef.name);
    if (!run) {
      throw new Error(
        `pipeline step "${step}" uses ${functionRef.name}, which cannot be run locally`,
      );
    }
    try {
      state = await run(input, state, complete);
    } catch (cause) {
      throw new Error(
        `pipeline step "${step}" returned a fatal result: ${(cause as Error).message}`,
        { cause },
      );
    }
  }

  const resources = mapValues(state.desired, ({ resource, ready = false }) => ({
    resource,
    ready,
  }));
  return {
    resources,
    status: state.status,
    conditions: state.conditions,
    ready: Object.values(resources).every(({ ready }) => ready),
  };
}
