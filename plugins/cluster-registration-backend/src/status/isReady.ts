import {
  type LiveResource,
  type Profile,
  summarize,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

/** By its own status alone. Nothing if its health cannot be told. */
export function isReady(
  live: LiveResource,
  { status }: Profile,
): boolean | undefined {
  const evidence = { proposed: false, merged: true, live };
  const summary = summarize(evidence, status, Date.now());
  return summary?.unverified ? undefined : summary?.phase === 'Ready';
}
