import type { Diagnosis } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import {
  type WaitGoal,
  hasReached,
  whyUnverifiable,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { describeSummary } from './describeStatus';
import type { Resource } from './readFleet';

/** What must hold, beside the phase, for a wait to end well. */
export type Expectations = {
  goal?: WaitGoal;
  /** The pull request that must be merged first. */
  pullRequestUrl?: string;
  kubeconfigHashes?: string[];
};

type WaitState = {
  outcome: 'ready' | 'waiting' | 'failed';
  text: string;
};

function stopsTheMerge(diagnosis: Diagnosis | undefined): boolean {
  return Boolean(diagnosis?.id.startsWith('pull-request-'));
}

/** Says whether a wait is over. An earlier cluster of the same name may still be Ready. */
export function evaluateWait(
  resource: Resource,
  expected: Expectations,
): WaitState {
  const { status, liveStatus, pullRequest, file } = resource;
  if (!status) {
    return { outcome: 'waiting', text: 'Its state is not known yet.' };
  }
  const unverifiable = whyUnverifiable(expected.goal, resource.argoCdUnread);
  if (unverifiable) {
    return { outcome: 'failed', text: unverifiable };
  }
  const text = describeSummary(status);
  const reached = hasReached(status, expected.goal);
  const awaited = pullRequest && pullRequest.url === expected.pullRequestUrl;
  const { phase, unverified, diagnosis, warnings = [] } = status;
  if (awaited && [diagnosis, ...warnings].some(stopsTheMerge)) {
    return { outcome: 'failed', text };
  }
  if (!reached && phase !== 'Blocked') {
    return { outcome: 'waiting', text };
  }
  if (awaited) {
    const open = `An earlier version runs, and ${pullRequest.url} is not merged yet.`;
    return { outcome: 'waiting', text: open };
  }
  if (!reached) {
    // What is only inferred from silence may be slowness, such as a kubeconfig that is still to come.
    const guessed = diagnosis && diagnosis.certainty !== 'certain';
    return { outcome: guessed ? 'waiting' : 'failed', text };
  }
  if (expected.pullRequestUrl && !file) {
    const unmerged = `An earlier version runs, but the file of ${expected.pullRequestUrl} is not in Git.`;
    return { outcome: 'waiting', text: unmerged };
  }
  // Its status may tell of a failure. Of a kind that has none, there is no more to know.
  if (unverified === 'unknown-status') {
    return { outcome: 'failed', text };
  }
  if (!expected.kubeconfigHashes) {
    return { outcome: 'ready', text };
  }

  const hash = liveStatus?.kubeconfigHash;
  if (typeof hash !== 'string' || !hash) {
    return {
      outcome: 'failed',
      text: `${text} But it has no status.kubeconfigHash to compare with, as with spec.existingSecretRef, which reads no kubeconfig. Leave out --kubeconfig.`,
    };
  }
  return expected.kubeconfigHashes.includes(hash)
    ? { outcome: 'ready', text }
    : {
        outcome: 'waiting',
        text: `${text} But with another kubeconfig: it has ${hash}, and the file is ${expected.kubeconfigHashes[0]}. Put the file into the cluster’s kubeconfig Secret.`,
      };
}
