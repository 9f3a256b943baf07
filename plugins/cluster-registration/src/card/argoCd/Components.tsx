import type {
  ArgoCdStatus,
  ArgoCdUnread,
  Summary,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Typography from '@material-ui/core/Typography';
import type { ReactNode } from 'react';
import { Notice } from '../../components/Notice';
import { useTranslation } from '../../translation/useTranslation';
import { CardSection } from '../CardSection';
import { StateList } from './StateList';
import { toStateTree } from './toStateTree';

function Remark({ children }: { children: ReactNode }): JSX.Element {
  return (
    <Typography variant="body2" color="textSecondary">
      {children}
    </Typography>
  );
}

type ComponentsProps = {
  status?: ArgoCdStatus;
  unread?: ArgoCdUnread;
  summary: Summary;
  /** Whether the whole card is. */
  stale: boolean;
};

/** What Argo CD says of the cluster, or why that is not known. */
export function Components({
  status,
  unread,
  summary,
  stale,
}: ComponentsProps): JSX.Element | null {
  const t = useTranslation();
  const why = unread && t(`card.components.unread.${unread}`);
  if (!status) {
    return why ? (
      <Remark>
        <strong>{t('card.components.notChecked')}</strong> {why}
      </Remark>
    ) : null;
  }
  const { message, components, otherApplications } = status;
  const old = stale || Boolean(unread);
  const connection = old ? 'unknown' : status.connection;
  // Components are Missing until then, which is no fault.
  const unregistered =
    !summary.registered &&
    summary.phase !== 'Decommissioning' &&
    components.length > 0 &&
    components.every(({ state }) => state === 'Missing');
  return (
    <>
      <CardSection title={t('card.components.title')}>
        {why && (
          <Notice severity="warning" title={why}>
            {t('card.components.mayBeOld')}
          </Notice>
        )}
        {/* The summary may have quoted the reason already. */}
        {connection === 'unreachable' && message !== summary.message ? (
          <Notice
            severity="error"
            title={t('connection.unreachable')}
            detail={message}
          />
        ) : (
          <Remark>
            {unregistered && connection === 'unknown'
              ? t('card.components.later')
              : t(`connection.${connection}`)}{' '}
            {components.length === 0 && t('card.components.none')}
          </Remark>
        )}
        {components.length > 0 && (
          <StateList
            nodes={toStateTree(components, message)}
            muted={old || unregistered}
          />
        )}
      </CardSection>
      {otherApplications.length > 0 && (
        <CardSection title={t('card.components.others')}>
          <Remark>{t('card.components.othersText')}</Remark>
          <StateList
            nodes={toStateTree(otherApplications, message)}
            muted={old}
          />
        </CardSection>
      )}
    </>
  );
}
