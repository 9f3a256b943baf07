import type { SpecEditorProps } from '../types';
import { SchemaFields } from './SchemaField';
import { specInputs } from './specInputs';

/** The editor for a profile that brings none: its schema, field by field. */
export function SchemaEditor(props: SpecEditorProps): JSX.Element {
  return (
    <SchemaFields
      schema={props.context.profile.schema.properties?.spec ?? {}}
      path={[]}
      inputs={specInputs(props)}
    />
  );
}
