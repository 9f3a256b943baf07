import type {
  Claim,
  PullRequestLink,
  ResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { TargetConfig } from '../../config/readTargets';

/** A claim, and whose it is. */
export type HeldClaim = {
  claim: Claim;
  name: string;
  target: TargetConfig;
  /** A served resource, or the kind of another. */
  of: ResourceRef | string;
  /** Absent if it is merged or live. */
  askedIn?: PullRequestLink | 'request';
  /** The conflicting claim that was last reported: null for none, and absent until it is evaluated. */
  conflict?: HeldClaim | null;
};

/** The same for two targets that reach the same cluster. */
export function clusterOf(target: TargetConfig, source: string): string {
  const other = source !== 'cluster' && target.operatorCluster;
  return other
    ? `${other.kubeconfig} ${other.context}`
    : target.kubernetes.cluster;
}

/** Whether two claims are made on one cluster, or on one other server. */
export function inOnePlace(a: HeldClaim, b: HeldClaim): boolean {
  const url = a.target.sourceUrls[a.claim.source];
  return (
    clusterOf(a.target, a.claim.source) ===
      clusterOf(b.target, b.claim.source) ||
    (url !== undefined && url === b.target.sourceUrls[b.claim.source])
  );
}

/** A resource's parts have its name. Where two resources do, that is the fault to report. */
export function compete(a: HeldClaim, b: HeldClaim): boolean {
  return a.name !== b.name && inOnePlace(a, b);
}

/** A pull request counts against a later one, and never against what exists. */
export function countsAgainst(own: HeldClaim, other: HeldClaim): boolean {
  const [mine, theirs] = [own.askedIn, other.askedIn];
  return (
    compete(own, other) &&
    (typeof theirs !== 'object' ||
      (typeof mine === 'object' &&
        (own.target !== other.target || theirs.number <= mine.number)))
  );
}
