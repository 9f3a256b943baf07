import mapValues from 'lodash/mapValues';
import { z } from 'zod/v3';
import { quote, suggest } from '../../engine/findings/findings';
import { HEALTH_VALUES, PHASES } from '../../engine/fleet/FleetFilter';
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
    health: z
      .array(z.enum(HEALTH_VALUES))
      .optional()
      .describe(
        'The state of a component in Argo CD: of one named in `component`, or else of any. `broken` is Failed, Degraded, or Missing for too long. `unreachable` and `unchecked` are of the cluster: Argo CD does not reach it, or is not read',
      ),
    version: optionalList(
      'Such as `kyverno=3.4.1`, or `kyverno=3.4` for every 3.4.x. Every component must run one of the versions given for it',
    ),
    diagnosis: optionalList('Why it is blocked: the ids of diagnoses'),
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
  const { search = '', label = [], version = [] } = filter;
  if (search.trim().split(/\s+/, MAX_TERMS + 1).length > MAX_TERMS) {
    refuse(`A search takes up to ${MAX_TERMS} words.`);
  }
  for (const field of ['component', 'label', 'version'] as const) {
    if ((filter[field]?.length ?? 0) > MAX_TERMS) {
      refuse(`The filter ${field} takes up to ${MAX_TERMS} values.`);
    }
  }
  const bare = label.find(each => !/^[^=]+=/.test(each));
  if (bare !== undefined) {
    refuse(`The label ${quote(bare)} needs a key and a value, as in env=dev.`);
  }
  const partial = version.find(each => !/^[^=]+=./.test(each));
  if (partial !== undefined) {
    refuse(
      `The version ${quote(partial)} needs a component and its version, as in kyverno=3.4.1.`,
    );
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
    if (field === 'health') {
      return `There is no health ${quote(text)}. ${suggest(text, HEALTH_VALUES)}`;
    }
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

const CHOICES = new Map<string, readonly string[]>([
  ['phase', PHASES],
  ['health', HEALTH_VALUES],
]);

function normalize(value: unknown, field: string): unknown {
  if (field === 'search' || value === undefined) {
    return value;
  }
  const asChoice = (text: unknown): unknown =>
    (typeof text === 'string' &&
      CHOICES.get(field)?.find(
        choice => choice.toLowerCase() === text.toLowerCase(),
      )) ||
    text;
  return [value].flat().map(asChoice);
}

/** Reads a filter as people type it: one value may stand for a list, and a phase or a health may have any case. */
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
