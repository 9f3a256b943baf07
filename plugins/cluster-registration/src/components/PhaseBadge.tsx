import type { ShownPhase } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Chip from '@material-ui/core/Chip';
import { usePhaseLook } from './PhaseIcon';

export function PhaseBadge({
  phase,
  label,
}: {
  phase?: ShownPhase;
  label: string;
}): JSX.Element {
  const { Icon, color } = usePhaseLook(phase);
  return (
    <Chip
      role="status"
      variant="outlined"
      icon={<Icon style={{ color }} />}
      label={label}
      style={{ borderColor: color, fontWeight: 600, margin: 0 }}
    />
  );
}
