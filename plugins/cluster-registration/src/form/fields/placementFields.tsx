import { normalizeOwner } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Alert from '@material-ui/lab/Alert';
import type { FieldProps } from '../types';
import { useForm } from '../useForm';
import { Choice } from './Choice';
import { OwnerChoice } from './OwnerChoice';

export function TargetField(props: FieldProps<string>): JSX.Element | null {
  const { targets } = useForm(props);
  if (targets.length < 2) {
    return null;
  }
  const options = targets
    .filter(({ grants }) => grants.length > 0)
    .map(({ id, title }) => ({ value: id, label: title }));
  return (
    <Choice field={props} options={options} help="The fleet that it joins." />
  );
}

export function OwnerField(props: FieldProps<string>): JSX.Element {
  const { context, targets } = useForm(props);
  if (context && targets.every(({ grants }) => grants.length === 0)) {
    return (
      <Alert severity="warning">
        None of your teams may make requests here. Ask the platform team for
        access. {context.target.help}
      </Alert>
    );
  }
  return (
    <OwnerChoice
      field={props}
      grants={context?.target.grants}
      help="The team that answers for it."
    />
  );
}

export function NamespaceField(props: FieldProps<string>): JSX.Element {
  const { context, request } = useForm(props);
  const grant = context?.target.grants.find(
    ({ owner }) => owner === normalizeOwner(request.owner),
  );
  const namespaces = context?.profile.type.namespaced
    ? (grant?.namespaces ?? [])
    : [];
  const options = context && namespaces.map(value => ({ value, label: value }));
  return (
    <Choice
      field={props}
      options={options}
      help="Where your team’s requests are kept."
    />
  );
}
