import { z } from 'zod/v3';
import type { Requirement } from './ApplicationSet';

// The API server does not check nested generators, so anything may stand anywhere.
export const text = z.string().catch('');
export const texts = z.record(z.string(), z.coerce.string()).catch({});
export const anyObject = z.record(z.string(), z.unknown()).catch({});
export const objects = z.array(anyObject).catch([]);
const requirements = z
  .array(
    z.object({ key: text, operator: text, values: z.array(text).catch([]) }),
  )
  .catch([]);

const ACTIONS = /{{[^]*?}}/g;

export function actionsIn(template: string): string[] {
  return template.match(ACTIONS) ?? [];
}

/** Every string with its path. A key counts too, with no path. */
export function stringsIn(
  value: unknown,
  path: string[] = [],
): [string[], string][] {
  if (value && typeof value === 'object') {
    return Object.entries(value).flatMap(([key, inner]) =>
      key.includes('{{')
        ? [[[], key + JSON.stringify(inner)]]
        : stringsIn(inner, [...path, key]),
    );
  }
  return typeof value === 'string' ? [[path, value]] : [];
}

export function readSelector(selector: unknown): Requirement[] {
  const { matchLabels, matchExpressions } = anyObject.parse(selector);
  return [
    ...Object.entries(texts.parse(matchLabels)).map(([key, value]) => ({
      key,
      operator: 'In',
      values: [value],
    })),
    ...requirements.parse(matchExpressions),
  ];
}
