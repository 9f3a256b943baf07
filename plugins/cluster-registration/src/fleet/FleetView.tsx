import { Content } from '@backstage/core-components';
import LinearProgress from '@material-ui/core/LinearProgress';
import Paper from '@material-ui/core/Paper';
import { makeStyles } from '@material-ui/core/styles';
import Tab from '@material-ui/core/Tab';
import Tabs from '@material-ui/core/Tabs';
import { type ComponentType, useId, useRef } from 'react';
import { useBackendQuery } from '../api/useBackendQuery';
import { stack } from '../components/stack';
import { useTranslation } from '../translation/useTranslation';
import { FilterBar } from './filters/FilterBar';
import { PhaseCounts } from './filters/PhaseCounts';
import { FleetHeading } from './FleetHeading';
import { OutageNotice } from './OutageNotice';
import { FLEET_POLLING } from './polling';
import { ReadNotice } from './ReadNotice';
import { Results } from './Results';
import { UncheckedNotice } from './UncheckedNotice';
import { UnreadableFilesNotice } from './UnreadableFilesNotice';
import { type FleetQuery, VIEWS, useFleetQuery } from './useFleetQuery';

const useStyles = makeStyles(theme => ({
  page: stack(theme.spacing(2)),
  tabs: { borderBottom: `1px solid ${theme.palette.divider}` },
  tab: {
    fontSize: '0.95rem',
    letterSpacing: 0,
    minHeight: 48,
    minWidth: 0,
    padding: theme.spacing(0, 2),
    textTransform: 'none',
    // Backstage's own is white in the dark theme too.
    '&:hover': { background: theme.palette.action.hover, color: 'inherit' },
  },
}));

/** The parts of the page that a kind supplies. */
type FleetViewProps = Record<
  'unmanaged' | 'pools',
  ComponentType<{ query: FleetQuery }>
>;

export function FleetView({
  unmanaged: Unmanaged,
  pools: Pools,
}: FleetViewProps): JSX.Element {
  const t = useTranslation();
  const classes = useStyles();
  const id = useId();
  const query = useFleetQuery();
  const { filter, sort, page, size } = query;
  const request = { ...filter, sort, offset: (page - 1) * size, limit: size };
  const resources = useBackendQuery(
    ['resources', request],
    (api, signal) => api.listResources(request, signal),
    FLEET_POLLING,
  );
  const { data, error } = resources;
  // The filters stay while their new query fails, as the person may be typing in them.
  const last = useRef(data);
  last.current =
    data ?? (error?.name === 'NotAllowedError' ? undefined : last.current);
  const known = last.current;
  return (
    <Content>
      <section aria-label={t('fleet.title')} className={classes.page}>
        <FleetHeading fleet={data} query={query} />
        <ReadNotice
          read={resources}
          onClear={() => query.update({ filter: {}, sort: 'name' })}
        />
        {data && !error && <OutageNotice outages={data.outages} />}
        {data && <UnreadableFilesNotice files={data.unreadableFiles} />}
        {data && <Unmanaged query={query} />}
        {!data && !error && <LinearProgress aria-label={t('fleet.loading')} />}
        {data && data.total > 0 && (
          <PhaseCounts
            counts={data.facets.phase}
            stale={
              Boolean(error) ||
              data.outages.some(
                ({ source }) => !['profile', 'components'].includes(source),
              )
            }
            query={query}
          />
        )}
        {known && (
          <Paper>
            {known.total > 0 && (
              <Tabs
                aria-label={t('fleet.view.label')}
                className={classes.tabs}
                indicatorColor="primary"
                value={query.view}
                onChange={(_, view) => query.update({ view })}
              >
                {VIEWS.map(view => (
                  <Tab
                    key={view}
                    id={id + view}
                    aria-controls={id}
                    className={classes.tab}
                    value={view}
                    label={t(`fleet.view.${view}`)}
                  />
                ))}
              </Tabs>
            )}
            <div
              {...(known.total > 0 && {
                id,
                role: 'tabpanel',
                'aria-labelledby': id + query.view,
              })}
            >
              {query.view === 'pools' && known.total > 0 ? (
                <Pools query={query} />
              ) : (
                <>
                  {known.total > 0 && (
                    <FilterBar facets={known.facets} query={query} />
                  )}
                  {data && (
                    <>
                      <UncheckedNotice count={data.unchecked} query={query} />
                      <Results
                        fleet={data}
                        query={query}
                        stale={Boolean(error)}
                        superseded={resources.loading}
                      />
                    </>
                  )}
                </>
              )}
            </div>
          </Paper>
        )}
      </section>
    </Content>
  );
}
