import type { ChainLink } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useTranslation } from '../../translation/useTranslation';
import { Entry } from './Entry';
import { useDetailStyles } from './useDetailStyles';

type EventsProps = Pick<Extract<ChainLink, { outcome: 'found' }>, 'events'>;

/** Folded away unless one of them is a warning. */
export function Events({ events }: EventsProps): JSX.Element {
  const t = useTranslation();
  const { list, quiet } = useDetailStyles();
  if (events.outcome !== 'found') {
    return (
      <div className={quiet}>
        {t(`detail.chain.eventsUnread.${events.outcome}`)}
      </div>
    );
  }
  const { items } = events;
  if (items.length === 0) {
    return <div className={quiet}>{t('detail.chain.noEvents')}</div>;
  }
  return (
    <details open={items.some(({ type }) => type === 'Warning')}>
      <summary style={{ cursor: 'pointer' }}>
        {t('detail.chain.events', { count: items.length })}
      </summary>
      <ul className={list} style={{ marginTop: 8 }}>
        {items.map(({ type, reason, message, count, at }, index) => (
          <Entry
            key={index}
            tone={type === 'Warning' ? 'warning' : 'info'}
            title={reason}
            at={at}
            message={message}
          >
            <span>{type}</span>{' '}
            {count > 1 && (
              <span className={quiet}>
                {t('detail.chain.repeated', { times: String(count) })}
              </span>
            )}
          </Entry>
        ))}
      </ul>
    </details>
  );
}
