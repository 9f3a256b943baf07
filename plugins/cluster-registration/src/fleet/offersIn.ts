import type {
  FleetRow,
  ResourcesResponse,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** Whether a cluster could have a component: one that it cannot have is not merely off. */
export type Offers = (row: FleetRow, component: string) => boolean;

export function offersIn({
  catalogues = [],
}: Pick<ResourcesResponse, 'catalogues'>): Offers {
  const offered = new Map(
    catalogues.map(each => [
      `${each.target}/${each.profile}`,
      new Set(each.offered),
    ]),
  );
  return ({ ref }, component) =>
    offered.get(`${ref.target}/${ref.profile}`)?.has(component) ?? true;
}
