import type { FacetValue } from '@cluster-registration/backstage-plugin-cluster-registration-common';

// By id, as importing the profiles would bring the validator to this page.
const CLUSTER_PROFILES = ['cluster-registration', 'cluster', 'rancher-cluster'];

/** What to call the rows of these profiles: a configured one may serve databases. */
export function nounFor(profiles: FacetValue[]): 'clusters' | 'resources' {
  return profiles.every(({ value }) => CLUSTER_PROFILES.includes(value))
    ? 'clusters'
    : 'resources';
}

export function formatNumber(value: number): string {
  return value.toLocaleString();
}

/** Leaves out what nearly every owner has in common. */
export function shortOwner(owner: string): string {
  return owner.replace(/^group:default\//, '');
}
