import type { ShownPhase } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { type Theme, useTheme } from '@material-ui/core/styles';
import CallMergeIcon from '@material-ui/icons/CallMerge';
import CheckCircleIcon from '@material-ui/icons/CheckCircle';
import DeleteIcon from '@material-ui/icons/Delete';
import ErrorIcon from '@material-ui/icons/Error';
import HelpOutlineIcon from '@material-ui/icons/HelpOutline';
import RadioButtonUncheckedIcon from '@material-ui/icons/RadioButtonUnchecked';
import RateReviewIcon from '@material-ui/icons/RateReview';
import SyncIcon from '@material-ui/icons/Sync';

type Look = {
  Icon: typeof SyncIcon;
  tone?: 'info' | 'success' | 'error' | 'warning';
};

const LOOKS: Record<ShownPhase, Look> = {
  Proposed: { Icon: RateReviewIcon, tone: 'info' },
  Merged: { Icon: CallMergeIcon, tone: 'info' },
  Provisioning: { Icon: SyncIcon, tone: 'info' },
  Exists: { Icon: RadioButtonUncheckedIcon },
  Ready: { Icon: CheckCircleIcon, tone: 'success' },
  Blocked: { Icon: ErrorIcon, tone: 'error' },
  Decommissioning: { Icon: DeleteIcon, tone: 'warning' },
};

/** Without a phase it is grey: what is not known, or no longer, must not look healthy. */
export function usePhaseLook(phase: ShownPhase | undefined): {
  Icon: Look['Icon'];
  color: string;
} {
  const { palette } = useTheme<Theme>();
  const { Icon, tone }: Look = phase ? LOOKS[phase] : { Icon: HelpOutlineIcon };
  return { Icon, color: tone ? palette[tone].main : palette.text.secondary };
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
  const { Icon, color } = usePhaseLook(phase);
  const grey = usePhaseLook(undefined).color;
  return (
    <Icon
      fontSize="small"
      titleAccess={title}
      style={{ color: muted ? grey : color }}
    />
  );
}
