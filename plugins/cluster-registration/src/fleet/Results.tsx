import type { ResourcesResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { memo } from 'react';
import { useTranslation } from '../translation/useTranslation';
import { Nothing } from './Nothing';
import { ClusterList } from './table/ClusterList';
import { ComponentMatrix } from './table/ComponentMatrix';
import { Paging } from './table/Paging';
import { SelectionBar } from './table/SelectionBar';
import { useSelection } from './table/useSelection';
import type { FleetQuery } from './useFleetQuery';

type Props = {
  fleet: ResourcesResponse;
  query: FleetQuery;
  stale: boolean;
  /** Whether the rows answer an earlier query. */
  superseded: boolean;
};

function NoRows({
  fleet: { complete, total },
}: Pick<Props, 'fleet'>): JSX.Element {
  const t = useTranslation();
  if (total > 0) {
    return (
      <Nothing
        title={t('fleet.empty.noMatch')}
        text={t(
          complete ? 'fleet.empty.noMatchText' : 'fleet.empty.unknownText',
        )}
      />
    );
  }
  return complete ? (
    <Nothing title={t('fleet.empty.title')} text={t('fleet.empty.text')} />
  ) : (
    <Nothing
      title={t('fleet.empty.unknown')}
      text={t('fleet.empty.unknownText')}
    />
  );
}

/** One page of the clusters that match, as a list or as a matrix. */
export const Results = memo(({ fleet, query, stale, superseded }: Props) => {
  const selection = useSelection(fleet.items, query.filter);
  if (fleet.matching === 0) {
    return <NoRows fleet={{ ...fleet, complete: fleet.complete && !stale }} />;
  }
  const Table = query.view === 'components' ? ComponentMatrix : ClusterList;
  return (
    <div
      aria-busy={superseded}
      style={{ display: 'flex', flexDirection: 'column' }}
    >
      <SelectionBar
        selection={selection}
        matching={fleet.matching}
        filter={query.filter}
      />
      <Table fleet={fleet} query={query} selection={selection} stale={stale} />
      <Paging count={fleet.matching} query={query} settled={!superseded} />
    </div>
  );
});
