import compact from 'lodash/compact';
import type { Catalogue } from '../../../engine/components/Catalogue';
import { catalogueLabels } from '../../../engine/components/labels';
import { formatPath } from '../../../engine/findings/fieldPath';
import type { Finding } from '../../../engine/findings/Finding';
import { warningAt } from '../../../engine/findings/findings';
import type { ResolvedRegistration } from '../settings/resolveRegistration';

/** Choices that are allowed, but probably do not do what their author expects. */
export function checkIneffective({
  spec,
  reservesAddress,
  enabled,
  components: { catalogue },
}: ResolvedRegistration): Finding[] {
  const unknownToggles = Object.keys(spec.labels ?? {}).filter(key =>
    isUnknownToggle(key, catalogue),
  );
  return compact([
    spec.autoProject === false &&
      enabled.length > 0 &&
      warningAt(
        'spec.autoProject',
        'project-missing',
        'Components are installed into an Argo CD project named after the cluster, and none will be created.',
        'Switch on spec.autoProject, unless that project already exists.',
      ),
    spec.network?.createDNS &&
      !reservesAddress.value &&
      warningAt(
        'spec.network.createDNS',
        'no-effect',
        'No DNS record is created for a cluster without an address.',
        'Remove spec.network.createDNS, or reserve an address.',
      ),
    ...unknownToggles.map(key =>
      warningAt(
        formatPath(['spec', 'labels', key]),
        'unknown-component-label',
        `The label '${key}' looks like a component's switch, but no known component has it.`,
        'Switch components on and off under spec.platform.',
      ),
    ),
  ]);
}

function isUnknownToggle(key: string, catalogue: Catalogue): boolean {
  return (
    catalogue.groups.some(
      ({ umbrella }) => umbrella && key.startsWith(`${umbrella.label}/`),
    ) && !catalogueLabels(catalogue).includes(key)
  );
}
