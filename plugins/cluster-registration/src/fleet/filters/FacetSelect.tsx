import {
  type FacetValue,
  type FleetFacet,
  MAX_FACET_VALUES,
  type ResourcesResponse,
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
import { choicesOf } from './choicesOf';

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

const MOST_LISTED = 100;

const titleOf = ({ title, value }: FacetValue): string =>
  title ?? shortOwner(value);

const filterOptions = createFilterOptions<FacetValue>({
  stringify: option =>
    `${titleOf(option)} ${option.value} ${option.group ?? ''}`,
});

type Props = {
  facet: FleetFacet;
  facets: ResourcesResponse['facets'];
  query: FleetQuery;
  className: string;
};

export function FacetSelect({
  facet,
  facets,
  query,
  className,
}: Props): JSX.Element {
  const t = useTranslation();
  const { chip, ...classes } = useStyles();
  const label = t(`fleet.facet.${facet}`);
  const wanted = query.filter[facet];
  const { options, chosen } = useMemo(
    () => choicesOf(facet, facets, wanted ?? [], t),
    [facet, facets, wanted, t],
  );
  return (
    <Autocomplete
      multiple
      autoHighlight
      size="small"
      className={className}
      classes={classes}
      options={options}
      value={chosen}
      onChange={(_, next) =>
        query.update({
          filter: { ...query.filter, [facet]: next.map(({ value }) => value) },
        })
      }
      filterOptions={(all, state) => {
        // All components are listed, as people browse them by group.
        const found = filterOptions(all, state).slice(
          0,
          facet === 'component' ? undefined : MOST_LISTED,
        );
        const typed = state.inputValue.trim();
        // A value that is too rare to be listed can be typed, and so can the start of a version.
        const unlisted =
          (facet === 'version'
            ? /^[^=]+=./.test(typed)
            : facets[facet].length >= MAX_FACET_VALUES) &&
          typed &&
          !found.some(each => [titleOf(each), each.value].includes(typed)) &&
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
