import type {
  Condition,
  LiveResource,
  Manifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { JsonObject } from '@backstage/types';
import get from 'lodash/get';
import mapValues from 'lodash/mapValues';
import mergeWith from 'lodash/mergeWith';
import type {
  CompositionFunction,
  PipelineRequest,
  PipelineState,
  ResourceSelector,
} from './types';

const META_API_VERSION = 'meta.krm.kcl.dev/v1alpha1';
const NAME_ANNOTATION = 'krm.kcl.dev/composition-resource-name';
const READY_ANNOTATION = 'krm.kcl.dev/ready';
const READINESS = new Map([
  ['True', true],
  ['False', false],
  ['Unspecified', undefined],
]);
const RESERVED_CONDITIONS = ['Ready', 'Synced', 'Healthy'];

type KclItem = Manifest & {
  status?: JsonObject;
  conditions?: { condition: Condition }[];
  requirements?: Record<string, ResourceSelector>;
};

type FoundResource = Record<string, { Resource: LiveResource }[]>;

/** Emulates function-kcl with inline source and the default target. */
export const kcl: CompositionFunction = async (
  input,
  state,
  { runtime, xr, observed, lookUp },
) => {
  const source = get(input, 'spec.source');
  if (typeof source !== 'string') throw new Error('kcl source cannot be empty');

  const params = {
    oxr: xr,
    dxr: { apiVersion: xr.apiVersion, kind: xr.kind, status: state.status },
    ocds: mapValues(observed, Resource => ({
      Resource,
      ConnectionDetails: {},
    })),
    dcds: mapValues(state.desired, ({ resource, ready }) => ({
      Resource: resource,
      Ready: [...READINESS].find(([, value]) => value === ready)?.[0],
    })),
    ctx: state.context,
    extraResources: {},
  };
  const run = async (requiredResources: FoundResource): Promise<KclItem[]> =>
    ((await runtime.run(source, { ...params, requiredResources })).items ??
      []) as KclItem[];

  // Crossplane calls again with what was required. Ours require the same each time.
  const first = await run({});
  const found = await findRequired(first, lookUp);
  const items = Object.keys(found).length > 0 ? await run(found) : first;

  const status = structuredClone(state.status);
  const conditions = [...state.conditions];
  const emitted: PipelineState['desired'] = {};
  for (const item of items.filter(each => !isRequirement(each))) {
    if (item.apiVersion === xr.apiVersion && item.kind === xr.kind) {
      mergeWith(status, item.status, (_, later: unknown) =>
        Array.isArray(later) ? later : undefined,
      );
    } else if (item.apiVersion === META_API_VERSION) {
      conditions.push(...conditionsOf(item));
    } else {
      const { name, ...composed } = composedOf(item);
      if (name in emitted) {
        throw new Error(
          `multiple composed resources with name "${name}" returned`,
        );
      }
      emitted[name] = composed;
    }
  }
  return {
    ...state,
    status,
    conditions,
    desired: { ...state.desired, ...emitted },
  };
};

function isRequirement({ apiVersion, kind }: KclItem): boolean {
  return apiVersion === META_API_VERSION && kind === 'RequiredResources';
}

async function findRequired(
  items: KclItem[],
  lookUp: Required<PipelineRequest>['lookUp'],
): Promise<FoundResource> {
  const found: FoundResource = {};
  for (const { requirements = {} } of items.filter(isRequirement)) {
    for (const [key, selector] of Object.entries(requirements)) {
      const Resource = await lookUp(selector);
      found[key] = Resource ? [{ Resource }] : [];
    }
  }
  return found;
}

function conditionsOf({ kind, conditions = [] }: KclItem): Condition[] {
  if (kind !== 'Conditions') {
    throw new Error(`the meta kind ${kind} cannot be run locally`);
  }
  return conditions.map(({ condition }) => {
    if (RESERVED_CONDITIONS.includes(condition.type)) {
      throw new Error(`${condition.type} is a reserved Crossplane Condition`);
    }
    return condition;
  });
}

function composedOf(item: KclItem): {
  name: string;
  resource: Manifest;
  ready?: boolean;
} {
  const { annotations = {}, ...metadata } = item.metadata;
  const {
    [NAME_ANNOTATION]: name = metadata.name,
    [READY_ANNOTATION]: ready = 'Unspecified',
    ...others
  } = annotations;
  if (!READINESS.has(ready)) {
    throw new Error(
      `invalid "${READY_ANNOTATION}" annotation value "${ready}"`,
    );
  }
  return {
    name,
    ready: READINESS.get(ready),
    resource: {
      ...item,
      metadata: {
        ...metadata,
        ...(Object.keys(others).length > 0 && { annotations: others }),
      },
    },
  };
}
