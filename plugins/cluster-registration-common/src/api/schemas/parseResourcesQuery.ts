import { InputError } from '@backstage/errors';
import { z } from 'zod/v3';
import { suggest } from '../../engine/findings/findings';
import { FLEET_ORDERS, type ResourcesQuery } from '../fleetQuery';
import { parseFleetFilter } from './fleetFilterSchema';

const count = (name: string): z.ZodType<number, z.ZodTypeDef, string> =>
  z
    .string()
    .regex(/^\d+$/, `The ${name} must be a whole number, such as 50.`)
    .transform(Number);

const paging = z
  .object({
    sort: z.string().refine(
      sort => FLEET_ORDERS.some(order => order === sort.replace(/^-/, '')),
      sort => ({
        message: `A list cannot be sorted by ${JSON.stringify(sort)}. ${suggest(sort, FLEET_ORDERS)}`,
      }),
    ),
    offset: count('offset'),
    limit: count('limit'),
  })
  .partial();

/** Reads the query of `GET /resources`: a filter, with a parameter for each value, and the page. */
export function parseResourcesQuery(query: URLSearchParams): ResourcesQuery {
  const keys = [...new Set(query.keys())];
  const fields = keys
    .filter(key => !Object.hasOwn(paging.shape, key))
    .map(key => [
      key,
      key === 'search' ? query.getAll(key).join(' ') : query.getAll(key),
    ]);
  const parsed = parseFleetFilter(Object.fromEntries(fields));
  if ('problem' in parsed) {
    throw new InputError(parsed.problem);
  }
  const { data, error } = paging.safeParse(
    Object.fromEntries(keys.map(key => [key, query.get(key)])),
  );
  if (error) {
    throw new InputError(error.issues[0].message);
  }
  return { ...parsed.filter, ...data };
}
