import {
  type PlannedChange,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { countBy, sortBy } from 'lodash';
import { z } from 'zod/v3';
import { applications, applicationsOf, findings, pullRequest } from './schemas';

export const MAX_ITEMS = 20;

/** Those that need a look come first. */
const OUTCOMES = [
  'refused',
  'changed',
  'later',
  'proposed',
  'already-so',
] as const;

export const itemsSummary = z.object({
  counts: z.record(z.number()).describe('All selected resources, by outcome'),
  items: z.array(
    z.object({
      resource: z.string(),
      outcome: z.enum(OUTCOMES),
      changes: z.array(
        z.object({ path: z.string(), from: z.unknown(), to: z.unknown() }),
      ),
      consequences: z.array(
        z.object({
          severity: z.enum(['destructive', 'warning', 'info']),
          path: z.string(),
          message: z.string(),
          command: z.string().optional(),
        }),
      ),
      findings,
      pullRequest: pullRequest.optional(),
      rollout: z
        .object({ state: z.string(), text: z.string() })
        .optional()
        .describe('How far one that is already so in Git has come'),
    }),
  ),
  applications,
  omitted: z.number().describe('How many resources items leaves out'),
});

/** A change may select the whole fleet, which no model can read. */
export function summarizeItems(
  items: PlannedChange[],
): z.infer<typeof itemsSummary> {
  const shown = sortBy(
    items,
    ({ outcome }) => OUTCOMES.indexOf(outcome),
    ({ rollout }) => rollout?.state === 'ready',
    ({ consequences }) =>
      !consequences.some(({ severity }) => severity === 'destructive'),
  ).slice(0, MAX_ITEMS);
  return {
    counts: countBy(items, 'outcome'),
    items: shown.map(item => ({
      ...item,
      resource: formatResourceRef(item.ref),
    })),
    applications: applicationsOf(
      items.filter(({ outcome }) => outcome === 'changed'),
    ),
    omitted: items.length - shown.length,
  };
}
