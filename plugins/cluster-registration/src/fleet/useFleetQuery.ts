import {
  type FleetFilter,
  filterFromQuery,
  filterToQuery,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useMemo } from 'react';
import { useSearchParams } from 'react-router-dom';

export const VIEWS = ['list', 'components', 'pools'] as const;
export const PAGE_SIZES = [25, 50, 100];

type QueryValues = {
  filter: FleetFilter;
  view: (typeof VIEWS)[number];
  /** As the backend takes it, such as `-owner`. */
  sort: string;
  /** From 1. */
  page: number;
  size: number;
};

export type FleetQuery = QueryValues & {
  filtered: boolean;
  /** Goes back to the first page, unless the changes name another. */
  update(changes: Partial<QueryValues>, options?: { replace: boolean }): void;
};

const DEFAULTS = {
  view: 'list',
  sort: 'name',
  page: 1,
  size: PAGE_SIZES[0],
} as const;

function read(params: URLSearchParams): QueryValues {
  const page = Number(params.get('page'));
  return {
    filter: filterFromQuery(params),
    view: VIEWS.find(view => view === params.get('view')) ?? DEFAULTS.view,
    sort: params.get('sort') ?? DEFAULTS.sort,
    page: Number.isSafeInteger(page) && page > 0 ? page : DEFAULTS.page,
    size:
      PAGE_SIZES.find(size => size === Number(params.get('size'))) ??
      DEFAULTS.size,
  };
}

function write({ filter, ...rest }: QueryValues): URLSearchParams {
  const params = filterToQuery(filter);
  for (const key of ['view', 'sort', 'page', 'size'] as const) {
    if (rest[key] !== DEFAULTS[key]) {
      params.set(key, String(rest[key]));
    }
  }
  return params;
}

/** What the viewer has chosen. It lives in the URL, so that it can be shared. */
export function useFleetQuery(): FleetQuery {
  const [params, setParams] = useSearchParams();
  return useMemo(() => {
    const choices = read(params);
    return {
      ...choices,
      filtered: Object.keys(choices.filter).length > 0,
      update: (changes, options) =>
        setParams(write({ ...choices, page: 1, ...changes }), options),
    };
  }, [params, setParams]);
}
