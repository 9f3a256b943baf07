import type { JsonObject } from '@backstage/types';
import {
  type Finding,
  type PathSegments,
  type Schema,
  formatPath,
  isJsonObject,
  parsePath,
  schemaAt,
  summaryOf,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import isEmpty from 'lodash/isEmpty';
import type { SchemaProps } from '../types';
import type { Inputs } from './fieldOf';
import { getAt, setAt } from './setAt';
import { neededKeys } from './shapes';
import { specInputs } from './specInputs';

/** Setting one field of an object would otherwise silently drop the rest of that object's default. */
function withDefaultsAbove(
  spec: JsonObject,
  schema: Schema,
  path: PathSegments,
): JsonObject {
  return path.reduce((seeded, _, depth) => {
    const parent = path.slice(0, depth);
    const usual = depth > 0 && schemaAt(schema, parent)?.default;
    return isJsonObject(usual) &&
      !isEmpty(usual) &&
      getAt(seeded, parent) === undefined
      ? setAt(seeded, parent, usual)
      : seeded;
  }, spec);
}

/** A missing group has no input, so its error goes to the fields that it would need. */
function toRequiredFields(finding: Finding, root: Schema): Finding[] {
  const segments = parsePath(finding.path);
  const schema = schemaAt(root, segments) ?? {};
  const needed = finding.code === 'missing-field' ? neededKeys(schema) : [];
  return needed.length === 0
    ? [finding]
    : needed.flatMap(key =>
        toRequiredFields(
          {
            ...finding,
            path: formatPath([...segments, key]),
            hint: summaryOf(schema.properties?.[key] ?? {}),
          },
          root,
        ),
      );
}

/** @param submitted - whether the person has tried to go on. Until then, an unanswered field is no mistake. */
export function genericInputs(props: SchemaProps, submitted: boolean): Inputs {
  const { spec, onChange, draft, context } = props;
  const root = context.profile.schema;
  const inputs = specInputs(props);
  const schema = inputs.specSchema;
  return {
    ...inputs,
    findings: submitted
      ? draft.findings.flatMap(finding => toRequiredFields(finding, root))
      : draft.findings.filter(({ code }) => code !== 'missing-field'),
    set(path, value) {
      onChange(
        path.length
          ? setAt(withDefaultsAbove(spec, schema, path), path, value)
          : ((value ?? {}) as JsonObject),
      );
    },
    generic: {
      usual: path =>
        getAt(spec, path) === undefined
          ? getAt(withDefaultsAbove(spec, schema, path), path)
          : undefined,
    },
  };
}
