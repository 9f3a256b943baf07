import type { ShownPhase } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import CallMergeIcon from '@material-ui/icons/CallMerge';
import CheckCircleIcon from '@material-ui/icons/CheckCircle';
import DeleteIcon from '@material-ui/icons/Delete';
import ErrorIcon from '@material-ui/icons/Error';
import HelpOutlineIcon from '@material-ui/icons/HelpOutline';
import RadioButtonUncheckedIcon from '@material-ui/icons/RadioButtonUnchecked';
import RateReviewIcon from '@material-ui/icons/RateReview';
import SyncIcon from '@material-ui/icons/Sync';
import { type Look, useLookColor } from './useLookColor';

const LOOKS: Record<ShownPhase, Look> = {
  Proposed: { Icon: RateReviewIcon, tone: 'info' },
  Merged: { Icon: CallMergeIcon, tone: 'info' },
  Provisioning: { Icon: SyncIcon, tone: 'info' },
  Exists: { Icon: RadioButtonUncheckedIcon },
  Ready: { Icon: CheckCircleIcon, tone: 'success' },
  Blocked: { Icon: ErrorIcon, tone: 'error' },
  Decommissioning: { Icon: DeleteIcon, tone: 'warning' },
};

export function usePhaseLook(
  phase: ShownPhase | undefined,
  muted?: boolean,
): {
  Icon: Look['Icon'];
  color: string;
} {
  const look = phase ? LOOKS[phase] : { Icon: HelpOutlineIcon };
  return { Icon: look.Icon, color: useLookColor(look, muted) };
}

export function PhaseIcon({
  phase,
  muted,
  title,
}: {
  phase: ShownPhase;
  muted: boolean;
  title?: string;
}): JSX.Element {
  const { Icon, color } = usePhaseLook(phase, muted);
  return <Icon fontSize="small" titleAccess={title} style={{ color }} />;
}
