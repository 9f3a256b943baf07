import { normalizeOwner } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Choice } from '../../../form/fields/Choice';
import { OwnerChoice } from '../../../form/fields/OwnerChoice';
import type { FieldProps } from '../../../form/types';
import { useFieldValue } from '../../../form/useFieldValue';
import { useUnmanaged } from './useUnmanaged';

export function ImportTargetField(props: FieldProps<string>): JSX.Element {
  const { targets, target } = useUnmanaged(props);
  // The other fields show this one's clusters, so the request has to name it.
  useFieldValue(props, props.formData || (target?.id ?? props.formData));
  const options = targets?.map(({ id, title }) => ({
    value: id,
    label: title,
  }));
  return (
    <Choice field={props} options={options} help="The fleet that they join." />
  );
}

export function ImportOwnerField(props: FieldProps<string>): JSX.Element {
  return (
    <OwnerChoice
      field={props}
      grants={useUnmanaged(props).target?.owners}
      help="The team that will answer for them. Import each team’s clusters apart."
    />
  );
}

export function ImportNamespaceField(props: FieldProps<string>): JSX.Element {
  const { request, target } = useUnmanaged(props);
  const options = target?.owners
    .find(({ owner }) => owner === normalizeOwner(request.owner))
    ?.namespaces.map(value => ({ value, label: value }));
  return (
    <Choice
      field={props}
      options={options}
      help="Where that team’s registrations are kept."
    />
  );
}
