import type { SpecEditorProps } from '../types';
import { SchemaFields } from './SchemaField';
import { setAt } from './setAt';

/** The editor for a profile that brings none: its schema, field by field. */
export function SchemaEditor({
  spec,
  onChange,
  draft,
  context,
}: SpecEditorProps): JSX.Element {
  return (
    <SchemaFields
      schema={context.profile.schema.properties?.spec ?? {}}
      path={[]}
      inputs={{
        spec,
        findings: draft.findings,
        set: (path, value) => onChange(setAt(spec, path, value)),
      }}
    />
  );
}
