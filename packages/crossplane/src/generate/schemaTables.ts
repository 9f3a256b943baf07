import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import differenceBy from 'lodash/differenceBy';
import groupBy from 'lodash/groupBy';
import { code, plain, table } from './markdown';

type SchemaRow = { path: string; schema: Schema };

/** Every field below a node, but not those inside the paths in `summarized`. */
export function fieldsTable(root: Schema, summarized: string[] = []): string {
  const fields = fieldsOf(root, '').filter(
    ({ path }) => !summarized.some(parent => path.startsWith(`${parent}.`)),
  );
  return table(
    ['Field', 'Type', 'Description'],
    fields.map(({ path, schema }) => [
      code(path),
      typeOf(schema),
      plain(schema.description ?? '') + defaultOf(schema),
    ]),
  );
}

/** A rule's field, and its message without the remedy, which the API server gives when it refuses. */
function rulesOf(root: Schema): { field: string; text: string }[] {
  return [{ path: '', schema: root }, ...fieldsOf(root, '')].flatMap(
    ({ path, schema }) =>
      (schema['x-kubernetes-validations'] ?? []).map(rule => ({
        field: `${path}${rule.fieldPath ?? ''}`.replace(/^\./, ''),
        text: (rule.message ?? rule.rule).split(/(?<=\.) /)[0],
      })),
  );
}

/** A schema's CEL rules, but for those that one of the `inherited` schemas has too. */
export function rulesList(root: Schema, ...inherited: Schema[]): string {
  const own = differenceBy(rulesOf(root), inherited.flatMap(rulesOf), 'text');
  return Object.entries(groupBy(own, 'text'))
    .map(([text, rules]) => {
      const fields = rules.map(({ field }) => code(field));
      return `- ${fields.join(', ')}: ${plain(text)}`;
    })
    .join('\n');
}

export function reasonsTable(reasons: Record<string, string>): string {
  return table(
    ['`status.reason`', 'Meaning'],
    Object.entries(reasons).map(([reason, meaning]) => [code(reason), meaning]),
  );
}

function fieldsOf({ properties = {} }: Schema, prefix: string): SchemaRow[] {
  return Object.entries(properties).flatMap(([key, schema]) => [
    { path: prefix + key, schema },
    ...fieldsOf(schema, `${prefix}${key}.`),
    ...fieldsOf(schema.items ?? {}, `${prefix}${key}[].`),
  ]);
}

function typeOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map(value => code(`${value}`)).join(', ');
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (typeof schema.additionalProperties === 'object') {
    return `map of ${typeOf(schema.additionalProperties)}`;
  }
  return schema.type ?? 'any';
}

function defaultOf({ type, default: value }: Schema): string {
  if (value === undefined || type === 'object') return '';
  const text = Array.isArray(value) ? `[${value.join(', ')}]` : `${value}`;
  return ` Default: ${code(text)}.`;
}
