import type { Finding } from '../../../engine/findings/Finding';
import { errorAt } from '../../../engine/findings/findings';
import { type ComponentNeed, NEEDS } from '../catalogue';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { notChecked } from './notChecked';

type Remedy = {
  /** What to do, when the need is not met. */
  hint: string;
  /** Set when the environment can meet the need: the field that is missing. */
  inheritedField?: string;
};

/** What the enabled components need of the cluster itself. */
export function checkNeeds(registration: ResolvedRegistration): Finding[] {
  const unmet = unmetNeeds(registration);
  return registration.enabled.flatMap(({ id, title, needs }) =>
    needs.flatMap(need => {
      const remedy = unmet[need];
      if (!remedy) return [];
      const { hint, inheritedField } = remedy;
      return inheritedField && !registration.environment
        ? notChecked(inheritedField, `${title} needs ${NEEDS[need]}, which`)
        : errorAt(
            inheritedField ?? `spec.platform.${id}`,
            'component-needs',
            `${title} needs ${NEEDS[need]}.`,
            `${hint}, or switch off ${title}.`,
          );
    }),
  );
}

/** The needs for Vault, NFS and a second name are settings, which have a check of their own. */
function unmetNeeds({
  spec: { network, clusterType },
  reservesAddress,
  createDNS,
  labels,
}: ResolvedRegistration): Partial<Record<ComponentNeed, Remedy | false>> {
  const address = !reservesAddress.value && {
    hint: network?.skipReservation
      ? 'Remove spec.network.skipReservation'
      : 'Name a pool in spec.network.key',
  };
  const dns = !createDNS.value && { hint: 'Switch on spec.network.createDNS' };
  return {
    address,
    dns: address || dns,
    'dns-if-address': !address && dns,
    'lb-range': !network?.lbRange?.start && {
      hint: 'Set spec.network.lbRange.start and stop to free addresses on the Docker network',
    },
    'kind-cluster': clusterType !== 'kind' && {
      hint: 'Set spec.clusterType to kind',
    },
    'env-label': !labels.env && {
      hint: 'Set spec.labels.env to the environment whose configuration it should load, such as dev',
      inheritedField: 'spec.labels.env',
    },
  };
}
