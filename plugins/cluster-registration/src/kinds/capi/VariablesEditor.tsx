import type { JsonObject } from '@backstage/types';
import {
  type ClusterClass,
  type Topology,
  checkVariableValues,
  formatPath,
  parsePath,
  variableValues,
  variablesSchema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import uniqBy from 'lodash/uniqBy';
import { useMemo } from 'react';
import { SchemaEditor } from '../../form/schema/SchemaEditor';
import { setAt } from '../../form/schema/setAt';
import { Section } from '../../form/Section';
import type { SpecEditorProps } from '../../form/types';
import { withSchema } from '../../form/withSchema';

const variablesIn = (spec: JsonObject): Topology['variables'] =>
  (spec.topology as Topology | undefined)?.variables;

const valuesIn = (spec: JsonObject): JsonObject =>
  variableValues(variablesIn(spec));

/** Edits the list of names and values as if it were one object, typed by the class. */
export function VariablesEditor({
  clusterClass,
  spec,
  previous,
  draft,
  context,
  onChange,
}: SpecEditorProps & { clusterClass: ClusterClass }): JSX.Element | null {
  const schema = useMemo(() => variablesSchema(clusterClass), [clusterClass]);
  const inner = useMemo(
    () => withSchema(context, { type: 'object', properties: { spec: schema } }),
    [context, schema],
  );
  if (Object.keys(schema.properties ?? {}).length === 0) {
    return null;
  }
  const [values, before] = [valuesIn(spec), previous && valuesIn(previous)];
  const findings = checkVariableValues(values, schema, before).map(finding => ({
    ...finding,
    path: formatPath(['spec', ...parsePath(finding.path)]),
  }));
  const setValues = (next: JsonObject): void => {
    // A variable keeps its position, even after it was cleared, and any fields that the form does not ask for.
    const variables = uniqBy(
      [
        ...(variablesIn(previous ?? {}) ?? []),
        ...(variablesIn(spec) ?? []),
        ...Object.keys(next).map(name => ({ name })),
      ],
      'name',
    )
      .filter(({ name }) => Object.hasOwn(next, name))
      .map(variable => ({ ...variable, value: next[variable.name] }));
    onChange(
      setAt(
        spec,
        ['topology', 'variables'],
        variables.length ? variables : undefined,
      ),
    );
  };
  return (
    <Section
      title="Variables"
      help={`What the class ${clusterClass.metadata.name} asks for.`}
    >
      <SchemaEditor
        spec={values}
        previous={before}
        context={inner}
        draft={{ ...draft, findings, suggestions: {} }}
        onChange={setValues}
      />
    </Section>
  );
}
