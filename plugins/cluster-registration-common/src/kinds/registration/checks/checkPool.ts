import type { Finding } from '../../../engine/findings/Finding';
import { errorAt } from '../../../engine/findings/findings';
import type { ClusterRegistrationSpec } from '../generated/types';
import type { ResolvedSettings } from '../settings/resolveSettings';
import { notChecked } from './notChecked';

export function checkPool(
  spec: ClusterRegistrationSpec,
  { pool, reservesAddress }: ResolvedSettings,
  environmentKnown: boolean,
): Finding[] {
  const path = 'spec.network.key';
  if (pool || !reservesAddress.value) return [];
  if (!environmentKnown) return [notChecked(path, 'The address pool')];
  return [
    errorAt(
      path,
      'pool-missing',
      `No address pool is set, here or in the environment '${spec.environmentConfig ?? 'default'}'.`,
      "Set spec.network.key to the subnet of the cluster's nodes, such as 10.31.103, or set spec.network.skipReservation to register without an address.",
    ),
  ];
}
