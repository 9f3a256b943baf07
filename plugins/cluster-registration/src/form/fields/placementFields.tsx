import { parseEntityRef } from '@backstage/catalog-model';
import { normalizeOwner } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import MenuItem from '@material-ui/core/MenuItem';
import TextField from '@material-ui/core/TextField';
import Alert from '@material-ui/lab/Alert';
import { useEffect } from 'react';
import type { FieldProps } from '../types';
import { useForm } from '../useForm';
import { useFieldStyles } from './useFieldStyles';

type ChoiceProps = {
  field: FieldProps<string>;
  /** Absent while they load. */
  options?: { value: string; label: string }[];
  help: string;
  /** Whether a question with one answer is still worth showing. */
  alwaysShown?: boolean;
};

/** A select whose value is always one of its options, and is filled in when there is only one. */
export function Choice({
  field,
  options,
  help,
  alwaysShown,
}: ChoiceProps): JSX.Element | null {
  const { formData, onChange, idSchema, schema } = field;
  const classes = useFieldStyles();
  const offered = options?.find(({ value }) => value === formData)?.value;
  const settled = options?.length === 1 ? options[0].value : offered;
  // Runs after every render: of two fields that change at once, the form keeps only one.
  useEffect(() => {
    if (options && settled !== formData) {
      onChange(settled);
    }
  });

  if (!options || options.length < (alwaysShown ? 1 : 2)) {
    return null;
  }
  return (
    <TextField
      className={classes.field}
      id={idSchema.$id}
      label={schema.title}
      variant="outlined"
      select
      required
      value={offered ?? ''}
      onChange={event => onChange(event.target.value)}
      helperText={help}
    >
      {options.map(({ value, label }) => (
        <MenuItem key={value} value={value}>
          {label}
        </MenuItem>
      ))}
    </TextField>
  );
}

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
  const options = context?.target.grants.map(({ owner }) => ({
    value: owner,
    label: parseEntityRef(owner).name,
  }));
  // A link that fills in the form may name the team by its short name.
  const field = {
    ...props,
    formData:
      props.formData && (normalizeOwner(props.formData) ?? props.formData),
  };
  return (
    <Choice
      field={field}
      options={options}
      help="The team that answers for it."
      alwaysShown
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
