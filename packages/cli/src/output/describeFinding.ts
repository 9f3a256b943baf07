import {
  type Finding,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { oneLine } from './printable';

/** In the form that editors and CI logs turn into links. */
export function describeFinding(finding: Finding): string {
  const place = [finding.file, finding.line].filter(Boolean).join(':');
  return oneLine(
    `${place && `${place}: `}${finding.severity}: ${formatFinding(finding)}`,
  );
}
