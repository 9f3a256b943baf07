import omit from 'lodash/omit';
import { checkComponents } from '../../../engine/components/checkComponents';
import type { Finding } from '../../../engine/findings/Finding';
import { REGISTRATION_NEEDS } from '../catalogue/registrationComponents';
import type { ResolvedRegistration } from '../settings/resolveRegistration';

/** What to do about each need that the cluster does not meet. */
function remedies({
  spec: { network, clusterType },
  reservesAddress,
  createDNS,
}: ResolvedRegistration): Record<string, string | false> {
  const address =
    !reservesAddress.value &&
    (network?.skipReservation
      ? 'Remove spec.network.skipReservation'
      : 'Name a pool in spec.network.key');
  const dns = !createDNS.value && 'Switch on spec.network.createDNS';
  return {
    address,
    dns: address || dns,
    'dns-if-address': !address && dns,
    'lb-range':
      !network?.lbRange?.start &&
      'Set spec.network.lbRange.start and stop to free addresses on the Docker network',
    'kind-cluster': clusterType !== 'kind' && 'Set spec.clusterType to kind',
  };
}

export function checkChosenComponents(
  registration: ResolvedRegistration,
): Finding[] {
  const { manifest, environment, inherited, existingSecret } = registration;
  const hints = remedies(registration);
  const findings = checkComponents(
    registration,
    // In enrich mode no label is a switch.
    existingSecret ? omit(manifest, 'spec.labels') : manifest,
    {
      inherited: environment
        ? { ...inherited, ...(existingSecret && { labels: {} }) }
        : 'unknown',
      unmet: need => {
        const hint = hints[need];
        return hint ? { what: REGISTRATION_NEEDS[need], hint } : undefined;
      },
    },
  );
  // A cluster that is taken over may run it already. The XRD's rule still refuses it in a change.
  return findings.map(each =>
    each.code === 'component-retired' && manifest.spec?.adopt
      ? { ...each, severity: 'warning' }
      : each,
  );
}
