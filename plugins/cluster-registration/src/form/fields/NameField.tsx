import TextField from '@material-ui/core/TextField';
import Alert from '@material-ui/lab/Alert';
import { Linked } from '../../components/Linked';
import { findingText, nameProblem } from '../findingText';
import type { FieldProps } from '../types';
import { useCheckedDraft } from '../useCheckedDraft';
import { useForm } from '../useForm';
import { useFieldStyles } from './useFieldStyles';

export function NameField(props: FieldProps<string>): JSX.Element {
  const { formData: name = '', onChange, idSchema, schema } = props;
  const classes = useFieldStyles();
  const form = useForm(props);
  const findings = useCheckedDraft(form)?.findings ?? [];
  const problem = name ? nameProblem(findings) : undefined;
  const note =
    problem ??
    findings.find(
      ({ code }) => code === 'already-proposed' || code === 'picks-up',
    );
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
        onBlur={() =>
          name !== name.trim() && onChange(name.trim() || undefined)
        }
        error={Boolean(problem)}
        helperText={
          note ? (
            <Linked text={findingText(note)} />
          ) : (
            'Lowercase letters, digits and hyphens, such as payments-dev. It cannot be changed later.'
          )
        }
      />
    </>
  );
}
