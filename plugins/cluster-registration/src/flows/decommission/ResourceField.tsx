import { ResourcePicker } from '../../form/ResourcePicker';
import type { FieldProps } from '../../form/types';

export function ResourceField({
  formData,
  onChange,
  idSchema,
  schema,
}: FieldProps<string>): JSX.Element {
  return (
    <ResourcePicker
      single
      id={idSchema.$id}
      label={schema.title}
      verb="decommission"
      chosen={formData ? [formData] : []}
      onChange={([chosen]) => onChange(chosen)}
    />
  );
}
