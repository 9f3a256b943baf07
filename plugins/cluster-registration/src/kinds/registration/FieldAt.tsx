import {
  type Schema,
  schemaAt,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { SchemaField } from '../../form/schema/SchemaField';
import type { SpecInputs } from '../../form/types';

/** The schema of `spec`, and the inputs under it. */
export type SpecProps = { schema: Schema; inputs: SpecInputs };

type FieldAtProps = SpecProps & {
  path: string;
  words?: Pick<Schema, 'title' | 'description'>;
};

/** One field of the spec by its dotted path, outside its place in the schema. */
export function FieldAt({
  schema,
  inputs,
  path,
  words,
}: FieldAtProps): JSX.Element {
  const segments = path.split('.');
  const field = schemaAt(schema, segments);
  return (
    <SchemaField
      schema={{ ...field, ...words }}
      path={segments}
      inputs={inputs}
    />
  );
}
