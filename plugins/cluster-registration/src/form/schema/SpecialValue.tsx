import type { JsonValue } from '@backstage/types';
import Checkbox from '@material-ui/core/Checkbox';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import Typography from '@material-ui/core/Typography';
import isEqual from 'lodash/isEqual';
import type { Field } from './fieldOf';

type SpecialValueProps = {
  field: Field;
  special: JsonValue;
  label: string;
};

/** Offers a value that no input can spell, such as `{}` or null, while the field has no other. */
export function SpecialValue({
  field: { value, locked, onChange },
  special,
  label,
}: SpecialValueProps): JSX.Element | null {
  const checked = isEqual(value, special);
  return checked || value === undefined ? (
    <FormControlLabel
      disabled={Boolean(locked)}
      label={
        <Typography variant="body2" color="textSecondary">
          {label}
        </Typography>
      }
      control={
        <Checkbox
          color="primary"
          size="small"
          checked={checked}
          onChange={() => onChange(checked ? undefined : special)}
        />
      }
    />
  ) : null;
}
