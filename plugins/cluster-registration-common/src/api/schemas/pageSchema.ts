import { InputError } from '@backstage/errors';
import { z } from 'zod/v3';
import { suggest } from '../../engine/findings/findings';
import type { FleetFilter } from '../../engine/generated/requests';
import { FLEET_ORDERS } from '../fleetQuery';
import { parseFleetFilter } from './fleetFilterSchema';

/** Which part of a list to give. */
export const pageSchema = z
  .object({
    sort: z.enum(FLEET_ORDERS).optional().describe('By default the name'),
    offset: z.number().int().min(0).optional().describe('How many to skip'),
    limit: z.number().int().min(0).optional().describe('By default all'),
  })
  .strict();

export type PageRequest = z.infer<typeof pageSchema> & {
  filter: FleetFilter;
  reversed?: boolean;
};

/** Reads the query of `GET /resources`, which has a parameter for each value of the filter. */
export function parseResourcesQuery(query: URLSearchParams): PageRequest {
  const fields = [...new Set(query.keys())]
    .filter(key => !Object.hasOwn(pageSchema.shape, key))
    .map(key => [
      key,
      key === 'search' ? query.getAll(key).join(' ') : query.getAll(key),
    ]);
  const parsed = parseFleetFilter(Object.fromEntries(fields));
  if ('problem' in parsed) {
    throw new InputError(parsed.problem);
  }
  const sort = query.get('sort') ?? 'name';
  const count = (name: string): unknown => {
    const text = query.get(name) ?? undefined;
    return text && /^\d+$/.test(text) ? Number(text) : text;
  };
  const { data, error } = pageSchema.safeParse({
    sort: sort.replace(/^-/, ''),
    offset: count('offset'),
    limit: count('limit'),
  });
  if (error) {
    const [field] = error.issues[0].path;
    throw new InputError(
      field === 'sort'
        ? `A list cannot be sorted by ${JSON.stringify(sort)}. ${suggest(sort, FLEET_ORDERS)}`
        : `The ${field} must be a whole number, such as 50.`,
    );
  }
  return { ...data, filter: parsed.filter, reversed: sort.startsWith('-') };
}
