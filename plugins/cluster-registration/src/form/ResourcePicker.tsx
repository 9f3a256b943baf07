import { useApi } from '@backstage/core-plugin-api';
import {
  type FleetRow,
  type ResourcesResponse,
  formatResourceRef,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import TextField from '@material-ui/core/TextField';
import Typography from '@material-ui/core/Typography';
import Autocomplete from '@material-ui/lab/Autocomplete';
import uniq from 'lodash/uniq';
import { useState } from 'react';
import useAsync from 'react-use/esm/useAsync';
import useDebounce from 'react-use/esm/useDebounce';
import { clusterRegistrationApiRef } from '../api/ClusterRegistrationApi';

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
  const api = useApi(clusterRegistrationApiRef);
  const [typed, setTyped] = useState('');
  const [search, setSearch] = useState('');
  useDebounce(() => setSearch(typed), TYPING_PAUSE_MS, [typed]);
  const { value, loading, error } = useAsync(
    () =>
      api.get<ResourcesResponse>(
        `/resources?${new URLSearchParams({ search, limit: '50' })}`,
      ),
    [api, search],
  );
  const offered = (value?.items ?? [])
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
