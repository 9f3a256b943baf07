import { quote, suggest } from '../findings/findings';
import { isJsonObject } from '../manifest/json';
import { FLEET_FACETS, type FleetFilter, PHASES } from './FleetFilter';

const FIELDS: string[] = ['search', ...FLEET_FACETS];

// Each of these is tried on every resource.
const MAX_TERMS = 200;

const asPhase = (text: string): string | undefined =>
  PHASES.find(phase => phase.toLowerCase() === text.toLowerCase());

/** What the built-in profiles show in place of a phase. */
const LABELS = new Map([
  ['registered', 'Ready'],
  ['provisioned', 'Ready'],
  ['updating', 'Provisioning'],
  ['retrying', 'Provisioning'],
]);

function problemWithPhase(text: string): string {
  const phase = LABELS.get(text.toLowerCase());
  return phase
    ? `${quote(text)} is a label of the phase ${phase}. Filter by ${quote(phase)}.`
    : `There is no phase ${quote(text)}. ${suggest(text, [...PHASES])}`;
}

function problemWith(field: string, value: unknown): string | undefined {
  if (!FIELDS.includes(field)) {
    return `There is no filter ${quote(field)}. ${suggest(field, FIELDS)}`;
  }
  if (field === 'search') {
    if (typeof value !== 'string') {
      return 'The search must be text.';
    }
    return value.trim().split(/\s+/, MAX_TERMS + 1).length > MAX_TERMS
      ? `A search takes up to ${MAX_TERMS} words.`
      : undefined;
  }
  const values = [value].flat();
  if (['component', 'label'].includes(field) && values.length > MAX_TERMS) {
    return `The filter ${field} takes up to ${MAX_TERMS} values.`;
  }
  if (!values.every((each): each is string => typeof each === 'string')) {
    return `The filter ${field} takes text, or a list of texts. Put a value such as 10.30 in quotes.`;
  }
  const phase = values.find(each => field === 'phase' && !asPhase(each));
  if (phase !== undefined) {
    return problemWithPhase(phase);
  }
  const label = values.find(each => field === 'label' && !/^[^=]+=/.test(each));
  return label === undefined
    ? undefined
    : `The label ${quote(label)} needs a key and a value, as in env=dev.`;
}

/**
 * Checks a filter that came from outside. One value may stand for a list.
 * A field that it does not know is a problem: skipping it would select more.
 */
export function parseFleetFilter(
  input: unknown,
): { filter: FleetFilter } | { problem: string } {
  if (!isJsonObject(input)) {
    return {
      problem: 'A filter must be an object, such as { "label": "env=dev" }.',
    };
  }
  const given = Object.entries(input).filter(
    ([, value]) => value !== undefined,
  );
  const problem = given
    .map(([field, value]) => problemWith(field, value))
    .find(Boolean);
  if (problem) {
    return { problem };
  }
  const fields = given.map(([field, value]) => {
    const values = [value].flat() as string[];
    return [
      field,
      field === 'search'
        ? value
        : values.map(each => (field === 'phase' ? asPhase(each) : each)),
    ];
  });
  return { filter: Object.fromEntries(fields) };
}
