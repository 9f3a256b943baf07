import {
  type Schema,
  schemaAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { SchemaField } from '../../form/schema/SchemaField';
import type { SpecInputs } from '../../form/types';

type FieldAtProps = Pick<Schema, 'title' | 'description'> & {
  inputs: SpecInputs;
  path: string;
  /** Clearing it leaves an empty text, where no value would amount to another answer. */
  keepsBlank?: boolean;
};

/** One field of the spec by its dotted path, outside its place in the schema. */
export function FieldAt(props: FieldAtProps): JSX.Element {
  const { inputs, path, keepsBlank, ...words } = props;
  const segments = path.split('.');
  const set: SpecInputs['set'] = (at, value) => inputs.set(at, value ?? '');
  return (
    <SchemaField
      schema={{ ...schemaAt(inputs.specSchema, segments), ...words }}
      path={segments}
      inputs={keepsBlank ? { ...inputs, set } : inputs}
    />
  );
}
