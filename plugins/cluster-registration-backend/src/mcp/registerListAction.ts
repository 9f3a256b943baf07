import { InputError } from '@backstage/errors';
import {
  type FleetRow,
  type FleetFilter,
  fleetFilterSchema,
  formatPlace,
  formatResourceRef,
  notableComponents,
  pageSchema,
  parseFleetFilter,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { mapValues, orderBy, truncate } from 'lodash';
import { z } from 'zod/v3';
import { queryFleet } from '../status/query/queryFleet';
import { type ActionContext, READ_ONLY } from './ActionContext';
import { explained } from './explained';
import { argoCd, pullRequest } from './schemas';

const DEFAULT_LIMIT = 25;
const MAX_LIMIT = 100;
const MAX_FACET_VALUES = 10;
const MAX_FILES = 10;
const MAX_TEXT = 200;

const input = pageSchema.extend({
  filter: fleetFilterSchema.optional(),
  limit: pageSchema.shape.limit
    .unwrap()
    .max(MAX_LIMIT)
    .optional()
    .describe(`By default ${DEFAULT_LIMIT}. With 0 you get only the counts`),
});

const item = z.object({
  resource: z.string(),
  owner: z.string().optional(),
  phase: z.string(),
  label: z
    .string()
    .optional()
    .describe('Exists, if nothing tells whether it works'),
  explanation: z.string().optional(),
  facts: z.record(z.unknown()),
  argoCd: argoCd
    .optional()
    .describe(
      'Only the components that are not healthy, or that the filter names. Absent where Argo CD is not read',
    ),
  pullRequest: pullRequest.optional(),
  stale: z.boolean().optional().describe('Its source cannot be read just now'),
});

const output = z.object({
  items: z.array(item),
  matching: z.number(),
  total: z.number().describe('How many you may read'),
  nextOffset: z.number().optional().describe('Absent on the last page'),
  facets: z
    .record(z.array(z.object({ value: z.string(), count: z.number() })))
    .describe('The commonest values of each filter'),
  unchecked: z
    .number()
    .describe(
      'How many have components of which nothing is known, as Argo CD is not read',
    ),
  complete: z.boolean(),
  outages: z.array(
    z.object({
      source: z.string(),
      name: z.string(),
      currentAt: z.string().optional(),
    }),
  ),
  unreadableFiles: z
    .array(z.object({ file: z.string(), message: z.string() }))
    .optional()
    .describe(`Files in Git that cannot be read: the first ${MAX_FILES}`),
});

function shorten<T>(value: T): T | string {
  return typeof value === 'string'
    ? truncate(value, { length: MAX_TEXT })
    : value;
}

function itemOf(
  { summary, ...row }: FleetRow,
  filter: FleetFilter,
): z.infer<typeof item> {
  return {
    resource: formatResourceRef(row.ref),
    owner: row.owner,
    phase: summary.phase,
    label: summary.unverified && summary.label,
    explanation: shorten(summary.explanation),
    facts: Object.fromEntries(
      summary.facts.map(({ label, value }) => [label, shorten(value)]),
    ),
    argoCd: row.argoCd && {
      connection: row.argoCd.connection,
      components: notableComponents(row.argoCd, filter).map(each => ({
        ...each,
        message: shorten(each.message),
      })),
    },
    pullRequest: row.pullRequest,
    stale: row.stale || undefined,
  };
}

export function registerListAction({
  actions,
  services,
  identify,
}: ActionContext): void {
  actions.register({
    name: 'list',
    title: 'List clusters',
    ...explained<z.infer<typeof input>>(
      `Lists the Kubernetes clusters and other resources of the cluster portal that you may read, a page at a time. To count, read matching and facets (the ${MAX_FACET_VALUES} commonest values of each filter) in place of paging. If complete is false, a source or Argo CD cannot be read, and items may be old or missing: do not answer that there are none.`,
      [
        { title: 'What is stuck', input: { filter: { phase: ['Blocked'] } } },
        {
          title: 'Where Kyverno is broken',
          input: { filter: { component: ['kyverno'], health: ['broken'] } },
        },
        {
          title: 'Which run a version',
          input: { filter: { version: ['kyverno=3.4'] } },
        },
        {
          title: 'Count a team’s development clusters',
          input: {
            filter: { owner: ['payments'], label: ['env=dev'] },
            limit: 0,
          },
        },
      ],
    ),
    attributes: READ_ONLY,
    schema: { input: () => input, output: () => output },
    async action({ input: asked, credentials }) {
      const caller = await identify(credentials);
      const { sort, offset = 0, limit = DEFAULT_LIMIT } = asked;
      const parsed = parseFleetFilter(asked.filter ?? {});
      if ('problem' in parsed) {
        throw new InputError(`filter: ${parsed.problem}`);
      }
      // An agent learns what is offered from the profile's description.
      const { catalogues: _, ...page } = await queryFleet(
        { filter: parsed.filter, sort, offset, limit },
        caller,
        services,
      );
      const end = offset + limit;
      return {
        output: {
          ...page,
          items: page.items.map(row => itemOf(row, parsed.filter)),
          unreadableFiles: page.unreadableFiles.length
            ? page.unreadableFiles.slice(0, MAX_FILES).map(file => ({
                file: shorten(formatPlace(file)),
                message: shorten(file.message),
              }))
            : undefined,
          nextOffset: limit > 0 && end < page.matching ? end : undefined,
          facets: mapValues(page.facets, values =>
            orderBy(values, 'count', 'desc')
              .filter(({ count }) => count > 0)
              .slice(0, MAX_FACET_VALUES),
          ),
        },
      };
    },
  });
}
