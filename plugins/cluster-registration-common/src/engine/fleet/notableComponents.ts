import type { FleetFilter } from '../generated/requests';
import type { ArgoCdHealth, ComponentHealth } from '../status/argoCd/types';
import { isComponentIn } from './isComponentIn';

/** What a list has room for: those that are not healthy, and those that its filter names. */
export function notableComponents(
  { components }: ArgoCdHealth,
  { component = [], version = [] }: FleetFilter,
): ComponentHealth[] {
  const named = [...component, ...version.map(pair => pair.split('=')[0])];
  const isNamed = isComponentIn(named);
  return components.filter(
    ({ id, state }) => state !== 'Healthy' || (named.length > 0 && isNamed(id)),
  );
}
