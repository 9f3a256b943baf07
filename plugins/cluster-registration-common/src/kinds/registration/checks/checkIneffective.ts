import type { Finding } from '../../../engine/findings/Finding';
import { formatPath } from '../../../engine/findings/fieldPath';
import {
  PLATFORMS,
  RESERVED_LABELS,
  type PlatformComponent,
} from '../catalogue';
import type { ClusterRegistrationSpec } from '../generated/types';
import type { ResolvedSettings } from '../settings/resolveSettings';

/** Choices that are allowed, but probably do not do what their author expects. */
export function checkIneffective(
  spec: ClusterRegistrationSpec,
  { reservesAddress }: ResolvedSettings,
  enabled: PlatformComponent[],
): Finding[] {
  const warnings: Omit<Finding, 'severity'>[] = [];
  if (spec.autoProject === false && enabled.length > 0) {
    warnings.push({
      code: 'project-missing',
      path: 'spec.autoProject',
      message:
        'Components are installed into an Argo CD project named after the cluster, and none will be created.',
      hint: 'Switch on spec.autoProject, unless that project already exists.',
    });
  }
  if (spec.network?.createDNS && !reservesAddress.value) {
    warnings.push({
      code: 'no-effect',
      path: 'spec.network.createDNS',
      message: 'No DNS record is created for a cluster without an address.',
      hint: 'Remove spec.network.createDNS, or reserve an address.',
    });
  }
  for (const key of Object.keys(spec.labels ?? {}).filter(isUnknownToggle)) {
    warnings.push({
      code: 'unknown-component-label',
      path: formatPath(['spec', 'labels', key]),
      message: `The label '${key}' looks like a component's switch, but no known component has it.`,
      hint: 'Switch components on and off under spec.platform.',
    });
  }
  return warnings.map(warning => ({ severity: 'warning', ...warning }));
}

function isUnknownToggle(key: string): boolean {
  return (
    PLATFORMS.some(({ label }) => key.startsWith(`${label}/`)) &&
    !RESERVED_LABELS.typed.includes(key)
  );
}
