import type { JsonObject } from '@backstage/types';
import get from 'lodash/get';
import isMatch from 'lodash/isMatch';
import mergeWith from 'lodash/mergeWith';
import sortBy from 'lodash/sortBy';
import type {
  CompositionFunction,
  EnvironmentConfig,
  PipelineRequest,
} from './types';

type EnvironmentSource = {
  type?: string;
  selector?: {
    mode?: string;
    sortByFieldPath?: string;
    matchLabels: { key: string; value?: string; valueFromFieldPath?: string }[];
  };
};

/** Emulates function-environment-configs, for selectors in `Multiple` mode. */
export const environmentConfigs: CompositionFunction = (
  input,
  state,
  request,
) => {
  const sources = get(
    input,
    'spec.environmentConfigs',
    [],
  ) as EnvironmentSource[];
  const environment = sources
    .flatMap(source => select(source, request))
    .reduce<JsonObject>(
      (merged, { data }) =>
        mergeWith(merged, data, (_, later: unknown) =>
          Array.isArray(later) ? later : undefined,
        ),
      { apiVersion: 'internal.crossplane.io/v1alpha1', kind: 'Environment' },
    );
  return {
    ...state,
    context: {
      ...state.context,
      'apiextensions.crossplane.io/environment': environment,
    },
  };
};

function select(
  { type, selector }: EnvironmentSource,
  request: Required<PipelineRequest>,
): EnvironmentConfig[] {
  if (type !== 'Selector' || selector?.mode !== 'Multiple') {
    throw new Error('only a Selector in Multiple mode can be run locally');
  }
  const labels = selector.matchLabels.map(
    ({ key, value, valueFromFieldPath }) => {
      const wanted: unknown =
        value ?? get(request.xr, valueFromFieldPath ?? '');
      if (typeof wanted !== 'string') {
        throw new Error(
          `cannot get value from field path "${valueFromFieldPath}"`,
        );
      }
      return [key, wanted];
    },
  );
  const selected = sortBy(
    request.environmentConfigs.filter(({ metadata }) =>
      isMatch(metadata.labels ?? {}, Object.fromEntries(labels)),
    ),
    selector.sortByFieldPath ?? 'metadata.name',
  );
  const empty = selected.find(({ data }) => data === undefined);
  if (empty) {
    throw new Error(
      `cannot get data from environment config "${empty.metadata.name}"`,
    );
  }
  return selected;
}
