import type {
  ComponentHealth,
  FleetRow,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** Nothing for a component that is off, or not checked. */
export function healthOf(
  { argoCd }: FleetRow,
  component: string,
): ComponentHealth | undefined {
  return argoCd?.components.find(({ id }) => id === component);
}
