import { loadConfigurations } from '../loadConfigurations';
import { KclRuntime } from '../pipeline/KclRuntime';
import { runPipeline } from '../pipeline/runPipeline';
import { admit } from '../xrd/admit';
import { environmentConfig } from './registration';

/** Gives a function that admits an XR and runs a shipped Composition on it once. */
export function useConfiguration(configuration) {
  const runtime = new KclRuntime();
  const { xrd, composition } = loadConfigurations().find(
    ({ name }) => name === configuration,
  );
  afterAll(() => runtime.close());

  return async (spec, options = {}) => {
    const { name = 'edge', namespace = 'team-a', environment = {} } = options;
    const written = {
      ...composition.spec.compositeTypeRef,
      metadata: { name, namespace },
      spec,
    };
    const result = await runPipeline({
      runtime,
      composition,
      xr: { ...admit(written, xrd), status: options.status ?? {} },
      observed: options.observed,
      lookUp: options.lookUp,
      environmentConfigs: [environmentConfig(environment)],
    });
    const parts = Object.fromEntries(
      Object.entries(result.resources).map(([key, { resource }]) => [
        key,
        resource,
      ]),
    );
    return { ...result, parts };
  };
}

/** A resource after its controller has reported on it. */
export function reporting(resource, conditions, status = {}) {
  return {
    ...resource,
    status: {
      ...status,
      conditions: Object.entries(conditions).map(([type, value]) =>
        value === true
          ? { type, status: 'True', reason: 'Fine', message: 'Fine.' }
          : { type, status: 'False', reason: 'Failed', message: value },
      ),
    },
  };
}

export const HEALTHY = { Synced: true, Ready: true };

export const VSPHERE = {
  cloudCredential: 'cattle-global-data:cc-1',
  datacenter: '/dc',
  datastore: '/dc/datastore/a',
  network: '/dc/network/a',
  template: '/dc/vm/ubuntu',
};
