import type { Schema } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { code, plain, table } from './markdown';

type Field = { path: string; schema: Schema };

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

/** The messages of a schema's CEL rules, by the field that they name. */
export function rulesTable(root: Schema): string {
  const rows = [{ path: '', schema: root }, ...fieldsOf(root, '')].flatMap(
    ({ path, schema }) =>
      (schema['x-kubernetes-validations'] ?? []).map(rule => [
        code(`${path}${rule.fieldPath ?? ''}`.replace(/^\./, '')),
        plain(rule.message ?? rule.rule),
      ]),
  );
  return table(['Field', 'Message'], rows);
}

export function reasonsTable(reasons: Record<string, string>): string {
  return table(
    ['`status.reason`', 'Meaning'],
    Object.entries(reasons).map(([reason, meaning]) => [code(reason), meaning]),
  );
}

function fieldsOf({ properties = {} }: Schema, prefix: string): Field[] {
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
