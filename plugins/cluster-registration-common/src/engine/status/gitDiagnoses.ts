import type { FaultRule } from '../profile/hooks/DiagnosisRule';

const ANY = { matches: '.' };

// The resource's own message says nothing about Git, or about other resources.
export const FOR_OWNER = {
  phase: 'Blocked',
  certainty: 'certain',
  fixer: 'owner',
  messagePath: false,
} as const;
const FOR_PLATFORM = { ...FOR_OWNER, fixer: 'platform' } as const;

/** They block what is only proposed, and are warnings on what exists. */
export const pullRequestDiagnoses: FaultRule[] = [
  {
    id: 'pull-request-unsafe',
    when: { 'pullRequest.hazard': ANY },
    ...FOR_OWNER,
    summary: 'The pull request must not be merged as it is.',
    nextStep: 'Mend it, or close it and make the request again.',
    messagePath: 'pullRequest.hazard',
  },
  {
    id: 'pull-request-conflict',
    when: { 'pullRequest.conflict': true },
    ...FOR_OWNER,
    summary: 'The pull request conflicts with the base branch.',
    nextStep:
      'Resolve the conflict in the pull request, or close it and make the request again.',
  },
  {
    id: 'pull-request-behind',
    when: { 'pullRequest.behind': true },
    ...FOR_OWNER,
    summary:
      'The pull request is behind the base branch, whose rules forbid that.',
    nextStep:
      'Update or rebase its branch, or close it and make the request again.',
  },
  {
    id: 'pull-request-unreadable',
    when: { 'pullRequest.unreadable.place': ANY },
    ...FOR_OWNER,
    summary:
      'Its file in the pull request cannot be read: {pullRequest.unreadable.place}.',
    nextStep: 'Mend the file in the pull request before it is merged.',
    messagePath: 'pullRequest.unreadable.message',
  },
  {
    id: 'pull-request-checks-failing',
    when: { 'pullRequest.failingChecks': true },
    ...FOR_OWNER,
    summary: 'The pull request’s checks are failing.',
    nextStep: 'Open the pull request to see why they failed.',
    messagePath: 'pullRequest.checkNames',
  },
];

/** For a file whose content has not reached the cluster. */
export const syncDiagnoses: FaultRule[] = [
  {
    id: 'file-duplicated',
    when: { duplicates: ANY },
    ...FOR_OWNER,
    summary: 'Git defines it more than once, in {duplicates}.',
    nextStep:
      'Remove all but one. Until then Argo CD applies just one of them, and Kustomize and Flux refuse a folder that has both.',
  },
  {
    id: 'file-unreadable',
    when: { 'unreadable.place': ANY },
    ...FOR_OWNER,
    summary: 'Its file in Git cannot be read: {unreadable.place}.',
    nextStep:
      'Mend the file. One such file can stop the sync of its whole folder.',
    messagePath: 'unreadable.message',
  },
  {
    id: 'file-rejected',
    when: { rejection: ANY },
    ...FOR_OWNER,
    summary:
      'The file in Git cannot be applied, so what it says has no effect.',
    nextStep: 'Mend the file.',
    messagePath: 'rejection',
  },
  {
    id: 'kind-not-installed',
    when: { stage: 'merged', kindMissing: true },
    // An API server that is starting denies its kinds for a moment.
    after: 'retry',
    since: 'kindMissingSince',
    ...FOR_PLATFORM,
    summary:
      'The management cluster does not know this kind: its Configuration is not installed.',
    nextStep:
      'Install the Crossplane Configuration, or the CRD, that defines it.',
  },
  {
    id: 'not-synced',
    when: { stage: 'merged' },
    after: 'sync',
    since: 'unappliedSince',
    ...FOR_PLATFORM,
    summary: 'It is merged, but has not been synced to the management cluster.',
    nextStep:
      'Look at the Argo CD Application or Flux Kustomization that syncs its folder: it is failing, suspended or missing.',
  },
  {
    id: 'not-pruned',
    cause: 'not-synced',
    when: { stage: 'live', noFile: 'removed' },
    after: 'sync',
    since: 'unappliedSince',
    ...FOR_PLATFORM,
    summary:
      'Its file was removed from Git, but it has not been pruned from the management cluster.',
    nextStep:
      'Sync its folder with pruning on, or delete the resource by hand. If it should stay, restore the file.',
  },
  {
    id: 'git-differs',
    cause: 'not-synced',
    when: { stage: 'live', differences: ANY },
    after: 'sync',
    since: 'unappliedSince',
    ...FOR_PLATFORM,
    summary: 'Git and the cluster differ in {differingValues}.',
    nextStep:
      'Sync it again. Either the sync is failing, or somebody changed the resource by hand: if that change should stay, make it in Git.',
  },
];

/** Only ever a warning: it may be meant to be managed from elsewhere. */
export const notInGit: FaultRule = {
  id: 'not-in-git',
  when: { stage: 'live', noFile: 'unexplained' },
  // A sync can be quicker than our next look at Git.
  after: 'retry',
  since: 'metadata.creationTimestamp',
  ...FOR_OWNER,
  summary:
    'It has no file in the portal’s repository, so the portal cannot change it.',
  nextStep:
    'Commit its manifest, unless it is managed from elsewhere. If its file was removed on purpose, ask the platform team to prune it.',
};

/**
 * Puts two rules that quote the failing Application before one that waits for a sync.
 * A failure that is certain need not wait that long.
 */
export function withSyncFailure(rule: FaultRule): FaultRule[] {
  const quoting: FaultRule = {
    ...rule,
    when: { ...rule.when, 'syncFailure.application': ANY },
    summary: `${rule.summary} {syncFailure.obstacle}`,
    nextStep: '{syncFailure.nextStep}',
    messagePath: 'syncFailure.message',
  };
  const when = { ...quoting.when, 'syncFailure.certain': true };
  return rule.after === 'sync'
    ? [{ ...quoting, when, after: 'retry' }, quoting, rule]
    : [rule];
}
