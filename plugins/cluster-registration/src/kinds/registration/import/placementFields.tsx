import { parseEntityRef } from '@backstage/catalog-model';
import { normalizeOwner } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useEffect } from 'react';
import { Choice } from '../../../form/fields/placementFields';
import type { FieldProps } from '../../../form/types';
import { useUnmanaged } from './useUnmanaged';

export function TargetField(props: FieldProps<string>): JSX.Element {
  const { targets, target } = useUnmanaged(props);
  // The other fields show this one's clusters, so the request has to name it.
  useEffect(() => {
    if (target && !props.formData) {
      props.onChange(target.id);
    }
  });
  const options = targets?.map(({ id, title }) => ({
    value: id,
    label: title,
  }));
  return (
    <Choice field={props} options={options} help="The fleet that they join." />
  );
}

export function OwnerField(props: FieldProps<string>): JSX.Element {
  const options = useUnmanaged(props).target?.owners.map(({ owner }) => ({
    value: owner,
    label: parseEntityRef(owner).name,
  }));
  // A link that fills in the form may name the team by its short name.
  const formData =
    props.formData && (normalizeOwner(props.formData) ?? props.formData);
  return (
    <Choice
      field={{ ...props, formData }}
      options={options}
      help="The team that will answer for them. Import each team’s clusters apart."
      alwaysShown
    />
  );
}

export function NamespaceField(props: FieldProps<string>): JSX.Element {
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
