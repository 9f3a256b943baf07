import { notChecked } from '../../../engine/components/checkComponents';
import type { Finding } from '../../../engine/findings/Finding';
import { errorAt } from '../../../engine/findings/findings';
import type { ResolvedRegistration } from '../settings/resolveRegistration';
import { environmentName } from '../settings/selectEnvironment';

export function checkPool(registration: ResolvedRegistration): Finding[] {
  const { pool, reservesAddress, environment } = registration;
  const path = 'spec.network.key';
  if (pool || !reservesAddress.value) return [];
  if (!environment) return [notChecked(path, 'The address pool')];
  return [
    errorAt(
      path,
      'pool-missing',
      `No address pool is set, here or in the environment '${environmentName(registration)}'.`,
      "Set spec.network.key to the subnet of the cluster's nodes, such as 10.31.103, or set spec.network.skipReservation to register without an address.",
    ),
  ];
}
