export function formatNumber(value: number): string {
  return value.toLocaleString();
}

/** Leaves out what nearly every owner has in common. */
export function shortOwner(owner: string): string {
  return owner.replace(/^group:default\//, '');
}
