import {
  type FleetRow,
  formatResourceRef,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import TextField from '@material-ui/core/TextField';
import Typography from '@material-ui/core/Typography';
import Autocomplete from '@material-ui/lab/Autocomplete';
import uniq from 'lodash/uniq';
import { useState } from 'react';
import { untilAnswered, useBackendQuery } from '../api/useBackendQuery';

const TYPING_PAUSE_MS = 200;

const nameOf = (resource: string): string =>
  parseResourceRef(resource)?.name ?? resource;

type ResourcePickerProps = {
  id: string;
  label?: string;
  help?: string;
  /** Only those are offered to which the person may do this. */
  verb: keyof FleetRow['may'];
  /** Whether a new choice replaces the last. */
  single?: boolean;
  chosen: string[];
  onChange(chosen: string[]): void;
};

/** Searches the resources that have a file in Git. */
export function ResourcePicker(props: ResourcePickerProps): JSX.Element {
  const { id, label, help, verb, single, chosen, onChange } = props;
  const [typed, setTyped] = useState('');
  const request = { search: typed || undefined, limit: 50 };
  const { data, loading, error } = useBackendQuery(
    ['resources', request],
    (api, signal) => api.listResources(request, signal),
    { debounceMs: typed ? TYPING_PAUSE_MS : 0, pollMs: untilAnswered },
  );
  const offered = (data?.items ?? [])
    .filter(({ may, file }) => may[verb] && file)
    .map(({ ref }) => formatResourceRef(ref));

  return (
    <Autocomplete
      id={id}
      multiple
      limitTags={8}
      autoHighlight
      filterSelectedOptions
      loading={loading}
      options={uniq([...offered, ...chosen])}
      filterOptions={options => options}
      value={chosen}
      onChange={(_, next) => onChange(single ? next.slice(-1) : next)}
      inputValue={typed}
      onInputChange={(event, text) => event && setTyped(text)}
      getOptionLabel={nameOf}
      noOptionsText={`There is none that you may ${verb}.`}
      renderOption={resource => (
        <span>
          {nameOf(resource)}{' '}
          <Typography variant="caption" color="textSecondary">
            {resource.split('/').slice(0, 3).join(' · ')}
          </Typography>
        </span>
      )}
      renderInput={params => (
        <TextField
          {...params}
          label={label}
          variant="outlined"
          error={Boolean(error)}
          helperText={error?.message ?? help}
        />
      )}
    />
  );
}
