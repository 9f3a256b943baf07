import isEmpty from 'lodash/isEmpty';
import uniqBy from 'lodash/uniqBy';
import { formatPath, parsePath } from '../../findings/fieldPath';
import type { ServedKind } from '../../schema/definition/types';
import type { Schema } from '../../schema/Schema';
import { schemaAt } from '../../schema/schemaAt';
import type { FactRule, StatusRules } from '../hooks/StatusRules';
import { labelOf } from '../labelOf';

const MAX_FACTS = 6;
const SCALARS = ['string', 'integer', 'number', 'boolean'];
// Bookkeeping, and what the phase says already.
const UNINTERESTING =
  /generation|hash|resourceVersion|^(?:ready|lastHandled|lastPublishedTime)/i;
const CONDITION_TYPE = /conditions\[\?\(@\.type\s*==\s*['"](\w+)['"]\)\]/;

function scalarsIn(schema: Schema, segments: string[]): FactRule[] {
  return Object.entries(schema.properties ?? {}).flatMap(([key, child]) => {
    const inside = [...segments, key];
    if (UNINTERESTING.test(key)) {
      return [];
    }
    if (SCALARS.includes(child.type ?? '')) {
      const label = labelOf(inside.slice(1));
      return { label, path: formatPath(inside) };
    }
    return segments.length < 2 ? scalarsIn(child, inside) : [];
  });
}

function columnFacts({ columns, schema }: ServedKind): FactRule[] {
  return columns.flatMap(({ name, jsonPath }) => {
    const path = jsonPath.slice(1);
    const shouts = name === name.toUpperCase() && name.length > 3;
    const isPlain =
      /^(?:spec|status)(?:\.[\w-]+)+$/.test(path) &&
      !/\.composition|^status\.ready$/.test(path) &&
      schemaAt(schema, parsePath(path));
    const label = labelOf([shouts ? name.toLowerCase() : name]);
    return isPlain ? { label, path } : [];
  });
}

function reportsOf(schema: Schema): StatusRules['reports'] {
  const status = schema.properties?.status;
  const { conditions, ready } = status?.properties ?? {};
  if (ready?.type === 'boolean') {
    return 'ready';
  }
  if (conditions?.type === 'array') {
    return 'conditions';
  }
  // The API server prunes whatever the schema has no place for.
  const hasRoom =
    !isEmpty(status?.properties) ||
    status?.additionalProperties ||
    (status ?? schema)['x-kubernetes-preserve-unknown-fields'];
  return hasRoom ? undefined : 'nothing';
}

/** What `kubectl get` shows, and then the plain values of the status. */
export function defaultStatus(kind: ServedKind): StatusRules {
  const status = kind.schema.properties?.status ?? {};
  const shown = kind.columns.map(
    ({ jsonPath }) => CONDITION_TYPE.exec(jsonPath)?.[1],
  );
  const healthy = ['Ready', 'Available']
    .filter(type => shown.includes(type))
    .slice(0, 1);
  return {
    facts: uniqBy(
      [...columnFacts(kind), ...scalarsIn(status, ['status'])],
      'path',
    ).slice(0, MAX_FACTS),
    healthy,
    reports: reportsOf(kind.schema),
    diagnoses: [],
  };
}
