import type {
  ClusterRegistrationSpec,
  PlatformComponent,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Fix } from '../../form/catalogue/types';
import type { SpecInputs } from '../../form/types';

/** Gives a component what it needs of the cluster, or leads to the question about it. */
export function fixFor(
  component: PlatformComponent,
  { spec, set, locked, inherited }: SpecInputs,
): Fix | undefined {
  const { network, clusterType }: ClusterRegistrationSpec = spec;
  const needs = (...any: string[]): boolean =>
    any.some(need => component.needs.includes(need));
  const goTo = (selector: string) => () =>
    document.querySelector<HTMLElement>(selector)?.focus();

  if (needs('kind-cluster') && clusterType !== 'kind') {
    const apply = () => set(['clusterType'], 'kind');
    return { label: 'Make it a kind cluster', apply };
  }
  if (needs('address', 'dns') && network?.skipReservation) {
    const apply = () => set(['network', 'skipReservation'], undefined);
    return { label: 'Reserve an address', apply };
  }
  if (needs('address', 'dns') && !inherited?.['network.key']) {
    return locked?.['network.key']
      ? undefined
      : { label: 'Choose a subnet', apply: goTo('[name=subnet]:checked') };
  }
  if (needs('dns', 'dns-if-address') && network?.createDNS === false) {
    const apply = () => set(['network', 'createDNS'], undefined);
    return { label: 'Turn DNS on', apply };
  }
  return needs('lb-range') && !network?.lbRange?.start
    ? { label: 'Enter a range', apply: goTo('[data-lb-range] input') }
    : undefined;
}
