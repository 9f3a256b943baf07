import type { ComponentState } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import CancelIcon from '@material-ui/icons/Cancel';
import CheckCircleIcon from '@material-ui/icons/CheckCircle';
import DeleteIcon from '@material-ui/icons/Delete';
import HelpOutlineIcon from '@material-ui/icons/HelpOutline';
import RadioButtonUncheckedIcon from '@material-ui/icons/RadioButtonUnchecked';
import SyncIcon from '@material-ui/icons/Sync';
import WarningIcon from '@material-ui/icons/Warning';
import { type Look, useLookColor } from './useLookColor';

const LOOKS: Record<ComponentState, Look> = {
  Failed: { Icon: CancelIcon, tone: 'error' },
  Degraded: { Icon: WarningIcon, tone: 'error' },
  Missing: { Icon: RadioButtonUncheckedIcon, tone: 'warning' },
  Progressing: { Icon: SyncIcon, tone: 'info' },
  Removing: { Icon: DeleteIcon, tone: 'warning' },
  Unknown: { Icon: HelpOutlineIcon },
  Healthy: { Icon: CheckCircleIcon, tone: 'success' },
};

type StateIconProps = {
  state: ComponentState;
  muted?: boolean;
};

/** A component's state, each with a shape of its own. The caller gives the word. */
export function StateIcon({ state, muted }: StateIconProps): JSX.Element {
  const { Icon } = LOOKS[state];
  const color = useLookColor(LOOKS[state], muted);
  return <Icon fontSize="small" style={{ color }} />;
}
