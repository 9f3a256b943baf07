import { parseEntityRef } from '@backstage/catalog-model';
import { normalizeOwner } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FieldProps } from '../types';
import { Choice } from './Choice';

type OwnerChoiceProps = {
  field: FieldProps<string>;
  grants?: { owner: string }[];
  help: string;
};

export function OwnerChoice({
  field,
  grants,
  help,
}: OwnerChoiceProps): JSX.Element {
  const options = grants?.map(({ owner }) => ({
    value: owner,
    label: parseEntityRef(owner).name,
  }));
  // A link that fills in the form may name the team by its short name.
  const formData =
    field.formData && (normalizeOwner(field.formData) ?? field.formData);
  return (
    <Choice
      field={{ ...field, formData }}
      options={options}
      help={help}
      alwaysShown
    />
  );
}
