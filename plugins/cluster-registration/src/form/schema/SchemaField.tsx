import {
  type Schema,
  formatPath,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import FormHelperText from '@material-ui/core/FormHelperText';
import isEqual from 'lodash/isEqual';
import { Option, Options } from '../Option';
import { EntriesInput } from './EntriesInput';
import { FieldGroup } from './FieldGroup';
import { type Field, type SchemaFieldProps, fieldOf } from './fieldOf';
import { FreeFormInput } from './FreeFormInput';
import { GroupInput } from './GroupInput';
import { ListInput } from './ListInput';
import { MapInput } from './MapInput';
import { ObjectFields } from './ObjectFields';
import { ScalarInput } from './ScalarInput';
import { SelectInput } from './SelectInput';
import { isGroup } from './shapes';
import { SpecialValue } from './SpecialValue';

// Crossplane adds this field to every XR, and fills it in itself.
const NEVER_ASKED = 'crossplane';

function isScalar(schema: Schema): boolean {
  return schema.type
    ? schema.type !== 'object' && schema.type !== 'array'
    : Boolean(schema['x-kubernetes-int-or-string']);
}

function Checklist(field: Field): JSX.Element {
  const { schema, value, fallback, locked, onChange } = field;
  const chosen = [value ?? fallback ?? []].flat();
  const all = [...new Set([...(schema.items?.enum ?? []), ...chosen])];
  const showsOrder =
    schema['x-kubernetes-list-type'] !== 'set' &&
    !isEqual(
      chosen,
      all.filter(each => chosen.includes(each)),
    );
  return (
    <FieldGroup {...field} locked={undefined}>
      <Options>
        {all.map(item => (
          <Option
            key={String(item)}
            title={String(item)}
            locked={locked}
            checked={chosen.includes(item)}
            onChange={checked => {
              const next = checked
                ? [...chosen, item]
                : chosen.filter(each => each !== item);
              onChange(
                next.length || fallback || field.required ? next : undefined,
              );
            }}
          />
        ))}
      </Options>
      {showsOrder && (
        <FormHelperText>
          In this order: {chosen.join(', ')}. A new tick goes last.
        </FormHelperText>
      )}
    </FieldGroup>
  );
}

function Toggle(field: Field): JSX.Element {
  const { title, help, problem, locked, value, fallback, onChange } = field;
  return (
    <Option
      {...{ title, problem, locked }}
      description={help}
      checked={(value ?? fallback) === true}
      onChange={checked => onChange(checked === fallback ? undefined : checked)}
    />
  );
}

function inputFor(props: SchemaFieldProps): JSX.Element {
  const { schema, path, inputs } = props;
  const { additionalProperties: values, items } = schema;
  if (isGroup(schema)) {
    return <GroupInput {...props} Input={SchemaField} />;
  }
  if (items && !items.enum) {
    return <ListInput {...props} Input={SchemaField} />;
  }
  if (typeof values === 'object' && values.type !== 'string') {
    return <EntriesInput {...props} Input={SchemaField} />;
  }

  const field = fieldOf(props);
  if (typeof values === 'object') {
    return <MapInput {...field} />;
  }
  if (items) {
    return <Checklist {...field} />;
  }
  if (schema.type === 'boolean') {
    // With no default, saying no is not the same as saying nothing.
    return inputs.generic && field.fallback === undefined ? (
      <SelectInput
        {...field}
        options={[true, false]}
        nameOf={yes => (yes ? 'Yes' : 'No')}
      />
    ) : (
      <Toggle {...field} />
    );
  }
  const options = schema.enum ?? inputs.offered?.[formatPath(path)];
  if (options) {
    return (
      <SelectInput
        {...field}
        options={options}
        refuses={option => Boolean(inputs.refuses?.(path, option))}
      />
    );
  }
  const suggestions =
    inputs.generic && inputs.suggestions?.[formatPath(['spec', ...path])];
  return isScalar(schema) ? (
    <ScalarInput {...field} suggestions={suggestions} />
  ) : (
    <FreeFormInput {...field} />
  );
}

/** The input that a schema node calls for. An untouched one writes nothing. */
export function SchemaField(props: SchemaFieldProps): JSX.Element {
  const { schema, inputs, required } = props;
  // Elsewhere null means what absence means, and in a change it means "remove".
  const offersNull =
    schema.nullable &&
    !inputs.previous &&
    (required || schema.default !== undefined);
  const field = offersNull && fieldOf(props);
  return (
    <>
      {inputFor(props)}
      {field && (
        <SpecialValue
          field={field}
          special={null}
          label={`Set ${field.title} to null`}
        />
      )}
    </>
  );
}

/** The inputs for the fields of an object. */
export function SchemaFields({
  omit = [],
  ...props
}: SchemaFieldProps): JSX.Element {
  return (
    <ObjectFields
      {...props}
      omit={[...omit, NEVER_ASKED]}
      Input={SchemaField}
    />
  );
}
