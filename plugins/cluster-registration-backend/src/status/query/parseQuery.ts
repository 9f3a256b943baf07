import { InputError } from '@backstage/errors';
import {
  FLEET_ORDERS,
  type FleetFilter,
  type FleetOrder,
  parseFleetFilter,
  suggest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export type FleetQuery = {
  filter: FleetFilter;
  order: FleetOrder;
  reversed: boolean;
  offset: number;
  limit: number;
};

const PAGING = ['sort', 'offset', 'limit'];

function readCount(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name);
  if (text !== null && !/^\d+$/.test(text)) {
    throw new InputError(`The ${name} must be a whole number, such as 50.`);
  }
  return text === null ? undefined : Number(text);
}

export function parseQuery(query: URLSearchParams): FleetQuery {
  const fields = [...new Set(query.keys())]
    .filter(key => !PAGING.includes(key))
    .map(key => [
      key,
      key === 'search' ? query.getAll(key).join(' ') : query.getAll(key),
    ]);
  const parsed = parseFleetFilter(Object.fromEntries(fields));
  if ('problem' in parsed) {
    throw new InputError(parsed.problem);
  }
  const sort = query.get('sort') ?? 'name';
  const order = FLEET_ORDERS.find(each => each === sort.replace(/^-/, ''));
  if (!order) {
    throw new InputError(
      `A list cannot be sorted by ${JSON.stringify(sort)}. ${suggest(sort, FLEET_ORDERS)}`,
    );
  }
  return {
    filter: parsed.filter,
    order,
    reversed: sort.startsWith('-'),
    offset: readCount(query, 'offset') ?? 0,
    limit: readCount(query, 'limit') ?? Infinity,
  };
}
