import type { JsonValue } from '@backstage/types';
import {
  type PathSegments,
  type Schema,
  formatPath,
  isJsonObject,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import FormHelperText from '@material-ui/core/FormHelperText';
import get from 'lodash/get';
import startCase from 'lodash/startCase';
import { firstErrorAt, findingText } from '../findingText';
import { Option, Options } from '../Option';
import { Section } from '../Section';
import type { SpecInputs } from '../types';
import { FreeFormInput } from './FreeFormInput';
import { ListInput } from './ListInput';
import { MapInput } from './MapInput';
import { ScalarInput } from './ScalarInput';
import { setAt } from './setAt';

export type SchemaFieldProps = {
  schema: Schema;
  path: PathSegments;
  inputs: SpecInputs;
  /** Paths below `spec` that are asked for elsewhere. */
  omit?: string[];
};

// Crossplane adds this field to every XR, and fills it in itself.
const NEVER_ASKED = 'crossplane';

function isMapOfText({ additionalProperties: values }: Schema): boolean {
  return typeof values === 'object' && values.type === 'string';
}

function isFreeForm(schema: Schema): boolean {
  return schema.type
    ? schema.type === 'object' || schema.type === 'array'
    : !schema['x-kubernetes-int-or-string'] && !schema.enum;
}

/** The input that a schema node calls for. An untouched one writes nothing. */
export function SchemaField(props: SchemaFieldProps): JSX.Element {
  const { schema, path, inputs } = props;
  const title = schema.title ?? startCase(String(path[path.length - 1]));
  const value: JsonValue | undefined = get(inputs.spec, path);
  const fallback = inputs.inherited?.[formatPath(path)] ?? schema.default;
  const fullPath = formatPath(['spec', ...path]);
  const hasFields = schema.properties || (schema.items && !schema.items.enum);
  // A group leaves the errors of its fields to them.
  const error = firstErrorAt(
    inputs.findings.filter(each => !hasFields || each.path === fullPath),
    fullPath,
  );
  const problem = error && findingText(error);
  const set = (next: JsonValue | undefined): void => inputs.set(path, next);
  const group = (children: JSX.Element): JSX.Element => (
    <Section minor title={title} help={schema.description}>
      {children}
      {problem && <FormHelperText error>{problem}</FormHelperText>}
    </Section>
  );

  if (schema.properties) {
    return group(<SchemaFields {...props} />);
  }
  if (isMapOfText(schema)) {
    return group(
      <MapInput
        title={title}
        value={isJsonObject(value) ? value : {}}
        onChange={set}
      />,
    );
  }
  if (schema.items?.enum) {
    const all = schema.items.enum;
    const chosen = [value ?? fallback ?? []].flat();
    return group(
      <Options>
        {all.map(item => (
          <Option
            key={String(item)}
            title={String(item)}
            checked={chosen.includes(item)}
            onChange={checked =>
              set(
                all.filter(each =>
                  each === item ? checked : chosen.includes(each),
                ),
              )
            }
          />
        ))}
      </Options>,
    );
  }
  if (schema.items) {
    const item = {
      ...schema.items,
      title: schema.items.title ?? `${title} item`,
    };
    const Item = item.properties ? SchemaFields : SchemaField;
    const list = value ?? fallback;
    const items = Array.isArray(list) ? list : [];
    // The items on show may be the default's, which the spec does not hold yet.
    const inList: SpecInputs = {
      ...inputs,
      spec: setAt(inputs.spec, path, items),
      set: (field, next) =>
        set(
          setAt({ items }, ['items', ...field.slice(path.length)], next).items,
        ),
    };
    return group(
      <ListInput schema={schema} noun={item.title} value={items} onChange={set}>
        {index => (
          <Item schema={item} path={[...path, index]} inputs={inList} />
        )}
      </ListInput>,
    );
  }
  if (schema.type === 'boolean') {
    return (
      <Option
        title={title}
        description={schema.description}
        problem={problem}
        checked={(value ?? fallback) === true}
        onChange={checked => set(checked === fallback ? undefined : checked)}
      />
    );
  }
  if (isFreeForm(schema)) {
    return (
      <FreeFormInput
        {...{ title, value, problem }}
        help={schema.description}
        onChange={set}
      />
    );
  }
  return (
    <ScalarInput
      {...{ schema, title, value, fallback, problem }}
      onChange={set}
    />
  );
}

/** The inputs for the fields of an object. */
export function SchemaFields({
  schema,
  path,
  inputs,
  omit = [],
}: SchemaFieldProps): JSX.Element {
  return (
    <>
      {Object.entries(schema.properties ?? {})
        .filter(
          ([key]) =>
            ![...omit, NEVER_ASKED].includes(formatPath([...path, key])),
        )
        .map(([key, child]) => (
          <SchemaField
            key={key}
            schema={child}
            path={[...path, key]}
            inputs={inputs}
            omit={omit}
          />
        ))}
    </>
  );
}
