import type { FormEditorProps } from '@cluster-registration/backstage-plugin-cluster-registration/alpha';
import Box from '@material-ui/core/Box';
import Checkbox from '@material-ui/core/Checkbox';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import Radio from '@material-ui/core/Radio';
import RadioGroup from '@material-ui/core/RadioGroup';
import TextField from '@material-ui/core/TextField';

const REGIONS = { 'eu-1': 'Europe', 'us-1': 'United States' };

export function BucketInputs({
  spec,
  onChange,
  draft,
  locked = {},
}: FormEditorProps): JSX.Element {
  const sizeError = draft.findings.find(
    ({ path, code }) => path === 'spec.sizeGiB' && code !== 'missing-field',
  );
  const { sizeGiB = '', ...withoutSize } = spec;
  return (
    <Box display="grid" gridGap={16} alignContent="start">
      <RadioGroup
        row
        aria-label="Region"
        value={spec.region ?? ''}
        onChange={(_, region) => onChange({ ...spec, region })}
      >
        {Object.entries(REGIONS).map(([region, title]) => (
          <FormControlLabel
            key={region}
            value={region}
            label={title}
            control={<Radio />}
            disabled={'region' in locked}
          />
        ))}
      </RadioGroup>
      <TextField
        id="bucket-size"
        label="Size in GiB"
        type="number"
        value={sizeGiB}
        onChange={({ target: { value } }) =>
          onChange(value ? { ...spec, sizeGiB: Number(value) } : withoutSize)
        }
        error={Boolean(sizeError)}
        helperText={sizeError?.message}
      />
      <FormControlLabel
        label="Anyone may read it"
        control={<Checkbox />}
        checked={spec.public === true}
        onChange={(_, checked) => onChange({ ...spec, public: checked })}
      />
    </Box>
  );
}
