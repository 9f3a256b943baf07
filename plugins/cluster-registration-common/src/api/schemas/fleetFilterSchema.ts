import mapValues from 'lodash/mapValues';
import { z } from 'zod/v3';
import { quote, suggest } from '../../engine/findings/findings';
import { PHASES } from '../../engine/fleet/FleetFilter';
import type { FleetFilter } from '../../engine/generated/requests';
import { isJsonObject } from '../../engine/manifest/json';
import { optionalList, optionalText } from './fields';

// Each of these is tried on every resource.
const MAX_TERMS = 200;

/** What the built-in profiles show in place of a phase. */
const LABELS = new Map([
  ['registered', 'Ready'],
  ['provisioned', 'Ready'],
  ['updating', 'Provisioning'],
  ['retrying', 'Provisioning'],
]);

export const fleetFilterSchema = z
  .object({
    search: optionalText(
      'Words that must all occur in the name, namespace, owner, description, pool, facts or labels',
    ),
    owner: optionalList('Groups, as `payments` or `group:default/payments`'),
    phase: z
      .array(z.enum(PHASES))
      .optional()
      .describe(
        'What merely exists is found under `Exists`, and not under `Provisioning`',
      ),
    pool: optionalList('Address pools'),
    component: optionalList(
      'Ids such as `cicd.tekton`, or their last part. All must be switched on',
    ),
    label: optionalList(
      'Such as `env=dev`. Every key must have one of the values given for it',
    ),
    namespace: optionalList('Namespaces'),
    target: optionalList('The ids of targets'),
    profile: optionalList('The ids of profiles'),
  })
  // Skipping an unknown field would select more.
  .strict()
  .describe(
    'Selects resources. Every field that is given must match, and a list matches by any of its values unless it says otherwise',
  );

const checkedFilter = fleetFilterSchema.superRefine((filter, ctx) => {
  const refuse = (message: string): void =>
    ctx.addIssue({ code: 'custom', message });
  const { search = '', label = [] } = filter;
  if (search.trim().split(/\s+/, MAX_TERMS + 1).length > MAX_TERMS) {
    refuse(`A search takes up to ${MAX_TERMS} words.`);
  }
  for (const field of ['component', 'label'] as const) {
    if ((filter[field]?.length ?? 0) > MAX_TERMS) {
      refuse(`The filter ${field} takes up to ${MAX_TERMS} values.`);
    }
  }
  const bare = label.find(each => !/^[^=]+=/.test(each));
  if (bare !== undefined) {
    refuse(`The label ${quote(bare)} needs a key and a value, as in env=dev.`);
  }
});

function explain(issue: z.ZodIssue): string {
  const [field] = issue.path;
  if (issue.code === 'custom') {
    return issue.message;
  }
  if (issue.code === 'unrecognized_keys') {
    const [key] = issue.keys;
    return `There is no filter ${quote(key)}. ${suggest(key, Object.keys(fleetFilterSchema.shape))}`;
  }
  if (issue.code === 'invalid_enum_value') {
    const text = String(issue.received);
    const phase = LABELS.get(text.toLowerCase());
    return phase
      ? `${quote(text)} is a label of the phase ${phase}. Filter by ${quote(phase)}.`
      : `There is no phase ${quote(text)}. ${suggest(text, PHASES)}`;
  }
  if (!field) {
    return 'A filter must be an object, such as { "label": "env=dev" }.';
  }
  return field === 'search'
    ? 'The search must be text.'
    : `The filter ${field} takes text, or a list of texts. Put a value such as 10.30 in quotes.`;
}

function normalize(value: unknown, field: string): unknown {
  if (field === 'search' || value === undefined) {
    return value;
  }
  const asPhase = (text: unknown): unknown =>
    (typeof text === 'string' &&
      PHASES.find(phase => phase.toLowerCase() === text.toLowerCase())) ||
    text;
  return field === 'phase' ? [value].flat().map(asPhase) : [value].flat();
}

/** Reads a filter as people type it: one value may stand for a list, and a phase may have any case. */
export function parseFleetFilter(
  input: unknown,
): { filter: FleetFilter } | { problem: string } {
  const { data, error } = checkedFilter.safeParse(
    isJsonObject(input) ? mapValues(input, normalize) : input,
  );
  return error ? { problem: explain(error.issues[0]) } : { filter: data };
}

/** {@link parseFleetFilter}, as part of a larger schema. */
export const lenientFilter = z.unknown().transform((input, ctx) => {
  const parsed = parseFleetFilter(input);
  if ('problem' in parsed) {
    ctx.addIssue({ code: 'custom', message: parsed.problem });
    return z.NEVER;
  }
  return parsed.filter;
});
