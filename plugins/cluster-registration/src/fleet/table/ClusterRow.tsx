import { Link } from '@backstage/core-components';
import type {
  FacetValue,
  FleetRow,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { shownPhase } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { Breakable } from '../../components/Breakable';
import { PhaseIcon } from '../../components/PhaseIcon';
import { useTranslation } from '../../translation/useTranslation';
import { reasonOf } from '../reasonOf';
import { shortOwner } from '../words';
import { NameLink, RowCheckbox } from './cells';
import { RowMenu } from './RowMenu';
import type { TableProps } from './TableProps';
import type { TableClasses } from './useTableStyles';

/** The value's title, or nothing if it is the only one in the fleet. */
function titleIn(values: FacetValue[], wanted: string): string | undefined {
  return values.length > 1
    ? values.find(({ value }) => value === wanted)?.title
    : undefined;
}

export function ClusterRow({
  row,
  fleet: { facets },
  selection,
  classes,
  ...props
}: TableProps & { row: FleetRow; classes: TableClasses }): JSX.Element {
  const t = useTranslation();
  const { ref, summary, pullRequest } = row;
  const stale = props.stale || row.stale;
  const phase = t(`phase.${shownPhase(summary)}`);
  const shown = stale ? t('fleet.row.stalePhase', { phase }) : phase;
  const reason = reasonOf(row);
  const place = [
    titleIn(facets.target, ref.target),
    ref.namespace,
    titleIn(facets.profile, ref.profile),
  ];
  const [fact, ...moreFacts] = summary.facts.flatMap(({ value }) =>
    typeof value === 'string' ? [value] : [],
  );
  return (
    <tr>
      <td className={classes.control}>
        <RowCheckbox row={row} selection={selection} />
      </td>
      <th scope="row">
        <NameLink row={row} className={classes.name} />
        <div className={`${classes.note} ${classes.fromSmall}`}>
          {place.filter(Boolean).join(' · ')}
        </div>
      </th>
      <td>
        <div className={classes.phase}>
          <PhaseIcon phase={shownPhase(summary)} muted={stale} />
          {summary.unread ? t('card.label.unknown') : shown}
        </div>
        {reason && (
          <div className={classes.note} title={reason}>
            {reason}
          </div>
        )}
        {pullRequest && (
          <div className={classes.note}>
            <Link to={pullRequest.url}>
              {t('fleet.row.pullRequest', {
                number: String(pullRequest.number),
              })}
            </Link>
          </div>
        )}
      </td>
      <td className={classes.fromSmall}>
        {row.owner && shortOwner(row.owner)}
      </td>
      <td className={classes.fromLarge}>{row.pool}</td>
      <td className={classes.fromMedium}>
        <div className={classes.fact}>
          <Breakable text={fact ?? ''} />
        </div>
        <div className={classes.note}>
          <Breakable text={moreFacts.join(' · ')} />
        </div>
      </td>
      <td className={classes.fromLarge}>
        <div className={classes.note} title={row.labels.join('\n')}>
          <Breakable text={row.labels.join(', ')} />
        </div>
      </td>
      <td className={classes.control}>
        <RowMenu row={row} />
      </td>
    </tr>
  );
}
