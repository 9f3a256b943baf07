import type {
  FleetFacet,
  ResourcesResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import Button from '@material-ui/core/Button';
import { makeStyles } from '@material-ui/core/styles';
import { memo, useState } from 'react';
import { useTranslation } from '../../translation/useTranslation';
import type { FleetQuery } from '../useFleetQuery';
import { FacetSelect } from './FacetSelect';
import { SearchBox } from './SearchBox';

const useStyles = makeStyles(theme => ({
  bar: {
    alignItems: 'start',
    display: 'flex',
    flexWrap: 'wrap',
    gap: theme.spacing(1.5),
    padding: theme.spacing(2),
  },
  search: { flex: '2 1 220px' },
  facet: {
    maxWidth: '100%',
    minWidth: 135,
    [theme.breakpoints.down('xs')]: { flexGrow: 1 },
  },
  clear: { height: 40 },
}));

type Facets = ResourcesResponse['facets'];

const ALWAYS: FleetFacet[] = ['owner', 'pool', 'label', 'component'];

/** The others appear once they are of use, or the URL has them. */
const OF_USE: [FleetFacet, (facets: Facets) => boolean][] = [
  ['health', ({ health }) => health.some(({ value }) => value !== 'unchecked')],
  ['version', ({ version }) => version.length > 0],
  ['target', ({ target }) => target.length > 1],
  ['profile', ({ profile }) => profile.length > 1],
  ['namespace', () => false],
  ['diagnosis', () => false],
];

export const FilterBar = memo(
  ({ facets, query }: { facets: Facets; query: FleetQuery }) => {
    const t = useTranslation();
    const classes = useStyles();
    // A field that has appeared stays, so that the others do not move under the pointer.
    const [shown, setShown] = useState(ALWAYS);
    const due = OF_USE.filter(
      ([facet, isOfUse]) =>
        !shown.includes(facet) && (query.filter[facet] || isOfUse(facets)),
    ).map(([facet]) => facet);
    if (due.length) {
      setShown([...shown, ...due]);
    }
    return (
      <div
        role="search"
        aria-label={t('fleet.filter.label')}
        className={classes.bar}
      >
        <SearchBox query={query} className={classes.search} />
        {shown.map(facet => (
          <FacetSelect
            key={facet}
            facet={facet}
            facets={facets}
            query={query}
            className={classes.facet}
          />
        ))}
        <Button
          className={classes.clear}
          color="primary"
          disabled={!query.filtered}
          onClick={({ currentTarget }) => {
            // It is disabled next, and would lose the focus.
            currentTarget.parentElement?.querySelector('input')?.focus();
            query.update({ filter: {} });
          }}
        >
          {t('fleet.filter.clear')}
        </Button>
      </div>
    );
  },
);
