import {
  type FacetValue,
  type FleetFacet,
  MAX_FACET_VALUES,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { makeStyles } from '@material-ui/core/styles';
import TextField from '@material-ui/core/TextField';
import Autocomplete, {
  createFilterOptions,
} from '@material-ui/lab/Autocomplete';
import { useMemo } from 'react';
import { useTranslation } from '../../translation/useTranslation';
import type { FleetQuery } from '../useFleetQuery';
import { formatNumber, shortOwner } from '../words';

const useStyles = makeStyles(theme => ({
  // The choices may be wider than their field.
  paper: { minWidth: 240 },
  option: {
    ...theme.typography.body2,
    gap: theme.spacing(2),
    justifyContent: 'space-between',
    overflowWrap: 'anywhere',
  },
  chip: { margin: 2 },
}));

const titleOf = ({ title, value }: FacetValue): string =>
  title ?? shortOwner(value);

const filterOptions = createFilterOptions<FacetValue>({
  limit: 100,
  stringify: option => `${titleOf(option)} ${option.value}`,
});

type Props = {
  facet: FleetFacet;
  values: FacetValue[];
  query: FleetQuery;
  className: string;
};

export function FacetSelect({
  facet,
  values,
  query,
  className,
}: Props): JSX.Element {
  const t = useTranslation();
  const { chip, ...classes } = useStyles();
  const label = t(`fleet.facet.${facet}`);
  const wanted = query.filter[facet];
  // What was chosen stays a choice though nothing has it any more.
  const chosen = useMemo(
    () =>
      (wanted ?? []).map(
        value =>
          values.find(each => each.value === value) ?? { value, count: 0 },
      ),
    [wanted, values],
  );
  return (
    <Autocomplete
      multiple
      autoHighlight
      size="small"
      className={className}
      classes={classes}
      options={[...values, ...chosen.filter(each => !values.includes(each))]}
      value={chosen}
      onChange={(_, next) =>
        query.update({
          filter: { ...query.filter, [facet]: next.map(({ value }) => value) },
        })
      }
      filterOptions={(options, state) => {
        const found = filterOptions(options, state);
        const typed = state.inputValue.trim();
        // A value that is too rare to be listed can be typed.
        const unlisted =
          values.length >= MAX_FACET_VALUES &&
          typed &&
          !found.some(each => titleOf(each) === typed) &&
          (facet !== 'label' || typed.includes('='));
        return unlisted ? [...found, { value: typed, count: 0 }] : found;
      }}
      groupBy={facet === 'component' ? ({ group }) => group ?? '' : undefined}
      getOptionLabel={titleOf}
      renderOption={option => (
        <>
          <span>{titleOf(option)}</span>{' '}
          <span>{option.count > 0 && formatNumber(option.count)}</span>
        </>
      )}
      ChipProps={{ className: chip }}
      renderInput={params => (
        <TextField {...params} variant="outlined" label={label} />
      )}
      clearText={t('fleet.filter.clearOne', { facet: label })}
      openText={t('fleet.filter.open')}
      closeText={t('fleet.filter.close')}
      noOptionsText={t('fleet.filter.noChoices')}
    />
  );
}
