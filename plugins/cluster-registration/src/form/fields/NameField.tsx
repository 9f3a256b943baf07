import { useApi } from '@backstage/core-plugin-api';
import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import TextField from '@material-ui/core/TextField';
import Alert from '@material-ui/lab/Alert';
import { useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';
import { findingText, nameProblem } from '../findingText';
import type { FieldProps } from '../types';
import { useDraft, useForm } from '../useForm';
import { useFieldStyles } from './useFieldStyles';

export function NameField(props: FieldProps<string>): JSX.Element {
  const { formData: name = '', onChange, idSchema, schema } = props;
  const classes = useFieldStyles();
  const api = useApi(clusterRegistrationApiRef);
  const form = useForm(props);
  const draft = useDraft(form);

  // Only the backend knows which names are taken. If it cannot say, "Next" will.
  const [checked, setChecked] = useState<{
    name: string;
    findings: Finding[];
  }>();
  useDebounce(
    () => {
      if (name) {
        api.plan(form.request).then(
          ({ findings }) => setChecked({ name, findings }),
          () => undefined,
        );
      }
    },
    300,
    [form.request],
  );

  const findings =
    (checked?.name === name ? checked.findings : draft?.findings) ?? [];
  const problem = name ? nameProblem(findings) : undefined;
  const note =
    problem ?? findings.find(({ code }) => code === 'already-proposed');
  return (
    <>
      {form.error && (
        <Alert severity="error">
          The form cannot be loaded. {form.error.message}
        </Alert>
      )}
      <TextField
        className={classes.field}
        id={idSchema.$id}
        label={schema.title}
        variant="outlined"
        required
        autoComplete="off"
        inputProps={{ spellCheck: false, autoCapitalize: 'off' }}
        value={name}
        onChange={event => onChange(event.target.value || undefined)}
        error={Boolean(problem)}
        helperText={
          note
            ? findingText(note)
            : 'Lowercase letters, digits and hyphens, such as payments-dev. It cannot be changed later.'
        }
      />
    </>
  );
}
