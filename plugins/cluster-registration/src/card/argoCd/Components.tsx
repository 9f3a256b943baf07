import type {
  ArgoCdStatus,
  ArgoCdUnread,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Typography from '@material-ui/core/Typography';
import { type ReactNode, memo } from 'react';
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
  /** Whether the whole card is. */
  stale: boolean;
  /** What the card's diagnosis quotes already. */
  diagnosed?: string;
};

/** What Argo CD says of the cluster, or why that is not known. */
export const Components = memo(
  ({ status, unread, stale, diagnosed }: ComponentsProps) => {
    const t = useTranslation();
    const why = unread && t(`card.components.unread.${unread}`);
    if (!status) {
      return why ? (
        <Remark>
          <strong>{t('card.components.notChecked')}</strong> {why}
        </Remark>
      ) : null;
    }
    const { connection, message, components, otherApplications } = status;
    const old = stale || Boolean(unread);
    return (
      <>
        <CardSection title={t('card.components.title')}>
          {why && (
            <Notice severity="warning" title={why}>
              {t('card.components.mayBeOld')}
            </Notice>
          )}
          {connection === 'unreachable' && !old && message !== diagnosed ? (
            <Notice
              severity="error"
              title={t('connection.unreachable')}
              detail={message}
            />
          ) : (
            <Remark>
              {t(`connection.${old ? 'unknown' : connection}`)}{' '}
              {components.length === 0 && t('card.components.none')}
            </Remark>
          )}
          {components.length > 0 && (
            <StateList nodes={toStateTree(components, message)} stale={old} />
          )}
        </CardSection>
        {otherApplications.length > 0 && (
          <CardSection title={t('card.components.others')}>
            <Remark>{t('card.components.othersText')}</Remark>
            <StateList
              nodes={toStateTree(otherApplications, message)}
              stale={old}
            />
          </CardSection>
        )}
      </>
    );
  },
);
