import {
  AUTO_PROJECT_LABEL,
  COMPONENTS,
  NFS_GATE,
  PLATFORMS,
} from '../catalogue';
import { enabledComponents } from './enabledComponents';
import type { ClusterRegistrationSpec } from '../generated/types';

/**
 * The labels that drive the ApplicationSets. All of them are written: under an
 * umbrella a missing label means "on", and the operator never removes one.
 */
export function platformLabels(
  spec: ClusterRegistrationSpec,
): Record<string, string> {
  const enabled = enabledComponents(spec);
  const labels: Record<string, string> = {
    [AUTO_PROJECT_LABEL]: String(spec.autoProject ?? true),
  };
  for (const { id, label } of PLATFORMS) {
    labels[label] = String(
      enabled.some(({ platform, optIn }) => platform === id && !optIn),
    );
    for (const component of COMPONENTS.filter(c => c.platform === id)) {
      labels[component.label] = String(enabled.includes(component));
    }
  }
  if (enabled.some(({ id }) => id === NFS_GATE.component)) {
    labels[NFS_GATE.label] = 'true';
  }
  return labels;
}
