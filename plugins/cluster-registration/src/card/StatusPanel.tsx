import {
  type ResourceResponse,
  type Summary,
  shownPhase,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Chip from '@material-ui/core/Chip';
import { Notice } from '../components/Notice';
import { Panel } from '../components/Panel';
import { usePhaseLook } from '../components/PhaseIcon';
import { Prerequisites } from '../components/Prerequisites';
import { useTranslation } from '../translation/useTranslation';
import { Access } from './Access';
import { Components } from './argoCd/Components';
import { DiagnosisNotice } from './DiagnosisNotice';
import { Facts } from './Facts';
import { Footer } from './Footer';
import type { JoinedStatus } from './joinStatus';
import { openPrerequisites } from './openPrerequisites';
import { SourceNotices } from './SourceNotices';
import { Timeline } from './Timeline';
import { translateLabel } from './translateLabel';

function Explanation({ summary }: { summary: Summary }): JSX.Element {
  const { explanation, message, diagnosis, warnings = [] } = summary;
  return (
    <>
      {diagnosis && <DiagnosisNotice severity="error" diagnosis={diagnosis} />}
      {!diagnosis && explanation && (
        <Notice severity="info" title={explanation} detail={message} />
      )}
      {warnings.map(each => (
        <DiagnosisNotice key={each.id} severity="warning" diagnosis={each} />
      ))}
    </>
  );
}

function Badge({ summary, absent, staleSince }: JoinedStatus): JSX.Element {
  const t = useTranslation();
  const { Icon, color } = usePhaseLook(
    summary && !staleSince ? shownPhase(summary) : undefined,
  );
  const label = summary
    ? translateLabel(t, summary.label)
    : t(absent ? 'card.label.absent' : 'card.label.unknown');
  return (
    <Chip
      role="status"
      variant="outlined"
      icon={<Icon style={{ color }} />}
      label={summary && staleSince ? t('card.label.stale', { label }) : label}
      style={{ borderColor: color, fontWeight: 600, margin: 0 }}
    />
  );
}

type StatusPanelProps = {
  record: ResourceResponse;
  status: JoinedStatus;
};

export function StatusPanel({ record, status }: StatusPanelProps): JSX.Element {
  const t = useTranslation();
  const { ref, noun, details, statusRules, evidence, access } = record;
  const { summary, steps } = status;
  const verifiable = !summary?.unverified && statusRules.reports !== 'nothing';
  const goal = verifiable ? (statusRules.readyLabel ?? 'Ready') : 'Exists';
  return (
    <Panel title={t('card.title')} badge={<Badge {...status} />}>
      <SourceNotices {...status} />
      {status.absent && (
        <Notice severity="info" title={t('card.absent.title', { noun })}>
          {t('card.absent.text', { name: ref.name })}
        </Notice>
      )}
      {steps && (
        <Timeline
          steps={steps}
          goal={translateLabel(t, goal)}
          muted={Boolean(status.staleSince || summary?.unverified)}
        />
      )}
      {summary && (
        <>
          <Explanation summary={summary} />
          <Prerequisites
            items={openPrerequisites(details?.prerequisites ?? [], summary)}
          />
          <Facts
            summary={summary}
            details={details}
            withoutFeatures={Boolean(evidence.argoCd)}
          />
          <Components
            status={evidence.argoCd}
            unread={evidence.argoCdUnread}
            stale={Boolean(status.staleSince)}
            summary={summary}
          />
          {access && <Access entries={access} />}
        </>
      )}
      <Footer record={record} />
    </Panel>
  );
}
