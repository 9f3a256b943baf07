import type { Condition } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import {
  type Composition,
  type KclRuntime,
  runPipeline,
} from '@cluster-registration/crossplane';
import { isEqual, mapValues } from 'lodash';
import { addFinalizer, removeFinalizer } from '../../controller/finalizers';
import type { ReconcileContext } from '../../controller/startController';
import { withConditions, writeStatus } from '../../controller/status';
import { resourceKey } from '../../kubernetes/keys';
import { KINDS, refTo } from '../../kubernetes/kinds';
import { hasStatus } from '../../kubernetes/KubernetesError';
import type { Resource } from '../../kubernetes/types';
import {
  asComposed,
  COMPOSITE_LABEL,
  composedRef,
  type Composite,
  observeComposed,
} from './composedResources';
import * as conditions from './conditions';
import { recordEvent } from './recordEvent';
import { deleteUnlessUsed } from './usages';

const FINALIZER = 'composite.apiextensions.crossplane.io';
const PAUSED = {
  ...conditions.PAUSED,
  message:
    'Reconciliation (including deletion) is paused via the pause annotation',
};

type Pipeline = { runtime: KclRuntime; defaultComposition: string };

/** Follows Crossplane through one reconciliation of an XR of any kind. */
export async function reconcileComposite(
  found: Composite,
  pipeline: Pipeline,
  context: ReconcileContext,
): Promise<void> {
  const { client } = context;
  if (conditions.isPaused(found)) {
    await report(found, found.status, [PAUSED], context);
    return;
  }
  const observed = await observeComposed(found, context);
  if (found.metadata.deletionTimestamp) {
    // This is the garbage collector's job, so the XR does not wait for them to go.
    await deleteUnlessUsed(client, Object.values(observed));
    await removeFinalizer(client, found, FINALIZER);
    return;
  }

  let xr = await addFinalizer(client, found, FINALIZER);
  try {
    const composition = await fetchComposition(xr, pipeline, context);
    const environmentConfigs = await context.list(KINDS.environmentConfig);
    const result = await runPipeline({
      runtime: pipeline.runtime,
      composition,
      xr,
      observed,
      environmentConfigs,
      lookUp: ({ name, namespace, ...kind }) =>
        context.get(refTo(kind, name, namespace)),
    });
    const desired = mapValues(result.resources, ({ resource }, name) =>
      asComposed(xr, name, resource),
    );
    for (const [name, resource] of Object.entries(observed)) {
      if (!desired[name]) {
        await client.delete(resource);
      }
    }
    xr = await recordReferences(
      xr,
      composition,
      Object.values(desired),
      context,
    );
    const refusals = await applyComposed(xr, desired, observed, context);

    const unready = Object.keys(desired).filter(
      name => !result.resources[name].ready,
    );
    const message = `Unready resources: ${unready.sort().join(', ')}`;
    await report(
      xr,
      result.status,
      [
        refusals.length > 0
          ? conditions.notSynced(`Unsynced resources: ${refusals.join(', ')}`)
          : conditions.SYNCED,
        result.ready
          ? conditions.AVAILABLE
          : { ...conditions.CREATING, message },
        ...result.conditions,
      ],
      context,
    );
  } catch (error) {
    if (!hasStatus(error, 409)) {
      await report(xr, xr.status, afterFailure(xr, error as Error), context);
      const { message } = error as Error;
      await recordEvent(
        xr,
        { type: 'Warning', reason: 'ComposeResources', message },
        context,
      );
    }
    throw error;
  }
}

/** The one that is applied now, so that a new one reconciles every XR again. */
async function fetchComposition(
  xr: Composite,
  { defaultComposition }: Pipeline,
  context: ReconcileContext,
): Promise<Composition> {
  const name = xr.spec?.crossplane?.compositionRef?.name ?? defaultComposition;
  const composition = await context.get<Composition>(
    refTo(KINDS.composition, name),
  );
  if (!composition) {
    throw new Error(
      `cannot fetch Composition: cannot get Composition: Composition.apiextensions.crossplane.io "${name}" not found`,
    );
  }
  return composition;
}

/** Written before the resources are applied, so that none is ever lost track of. */
async function recordReferences(
  xr: Composite,
  composition: Composition,
  desired: Resource[],
  context: ReconcileContext,
): Promise<Composite> {
  const resourceRefs = desired.map(resource => composedRef(xr, resource));
  if (isEqual(resourceRefs, xr.spec?.crossplane?.resourceRefs)) {
    return xr;
  }
  const { name, labels, resourceVersion } = xr.metadata;
  const compositionRef = { name: composition.metadata.name };
  const message = `Successfully selected composition: ${compositionRef.name}`;
  await recordEvent(
    xr,
    { type: 'Normal', reason: 'SelectComposition', message },
    context,
  );
  return context.client.patch<Composite>(xr, {
    metadata: {
      resourceVersion,
      labels: { [COMPOSITE_LABEL]: name, ...labels },
    },
    spec: { crossplane: { compositionRef, resourceRefs } },
  });
}

/** Returns the names of those that the API server finds invalid, which hold no other back. */
async function applyComposed(
  xr: Composite,
  desired: Record<string, Resource>,
  observed: Record<string, Resource>,
  context: ReconcileContext,
): Promise<string[]> {
  const fieldManager = `apiextensions.crossplane.io/composed/${xr.metadata.uid}`;
  const invalid: string[] = [];
  for (const [name, resource] of Object.entries(desired)) {
    const known = Object.values(observed).find(
      each => resourceKey(each) === resourceKey(resource),
    );
    // Reading it also has the XR woken when it changes.
    const live = known ?? (await context.get(resource));
    try {
      await context.apply(resource, live, { fieldManager });
    } catch (error) {
      if (!hasStatus(error, 422)) {
        conditions.wrap(`cannot apply composed resource "${name}"`)(
          error as Error,
        );
      }
      context.log(`Composed resource "${name}" is invalid: ${error}`);
      invalid.push(name);
    }
  }
  return invalid;
}

/** Ready stays as it was, and the Composition's own conditions become unknown. */
function afterFailure(xr: Composite, error: Error): Condition[] {
  const own = (xr.status?.conditions ?? []).filter(
    ({ type }) => type !== 'Ready' && type !== 'Synced',
  );
  return [
    conditions.notSynced(`cannot compose resources: ${error.message}`),
    ...own.map(({ type }) => ({
      type,
      status: 'Unknown',
      reason: 'FatalError',
      message: 'The pipeline failed before it could set this condition.',
    })),
  ];
}

function report(
  xr: Composite,
  fields: object | undefined,
  updates: Condition[],
  { client }: ReconcileContext,
): Promise<void> {
  return writeStatus(client, xr, {
    ...fields,
    conditions: withConditions(
      xr.status?.conditions,
      conditions.forGeneration(xr, updates),
    ),
  });
}
