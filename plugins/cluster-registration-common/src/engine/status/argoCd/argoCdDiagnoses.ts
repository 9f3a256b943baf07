import type { FaultRule } from '../../profile/hooks/DiagnosisRule';
import type { ArgoCdCause } from './types';

export type ArgoCdRule = FaultRule & { problem: ArgoCdCause };

type Words = Pick<FaultRule, 'id' | 'summary' | 'nextStep'> &
  Partial<Pick<FaultRule, 'after' | 'certainty' | 'fixer' | 'cause'>>;

/** In its texts, `{title}` and the like are the problem's. */
function ruleFor(cause: ArgoCdCause, words: Words): ArgoCdRule {
  const problem = `argoCd.problems.${cause}`;
  const fill = (text: string): string => text.replaceAll('{', `{${problem}.`);
  return {
    when: { [`${problem}.since`]: { matches: '.' } },
    after: 'retry',
    since: `${problem}.since`,
    phase: 'Blocked',
    certainty: 'certain',
    fixer: 'platform',
    messagePath: `${problem}.message`,
    problem: cause,
    ...words,
    summary: fill(words.summary),
    nextStep: fill(words.nextStep),
    cause: words.cause && fill(words.cause),
  };
}

const PROJECT_MISSING: Words = {
  id: 'argocd-project-missing',
  summary: 'Argo CD lacks the project that it needs for {title}.',
  nextStep:
    'Create the AppProject. If the platform makes one for each cluster, see that the cluster asks for it.',
};

/** For a cluster that is registered. What keeps Argo CD from the cluster comes first, as it explains the rest. */
export const argoCdDiagnoses: ArgoCdRule[] = [
  ruleFor('credentialsRefused', {
    id: 'cluster-credentials-refused',
    fixer: 'owner',
    summary: 'The cluster refuses the credentials that Argo CD was given.',
    nextStep:
      'Replace its kubeconfig with one that is valid, and may administer the cluster.',
  }),
  ruleFor('unreachable', {
    id: 'cluster-unreachable',
    fixer: 'owner',
    summary: 'Argo CD cannot reach the cluster.',
    nextStep:
      'See that it runs, and that Argo CD can connect to the address in the message and trusts its certificate.',
  }),
  ruleFor('projectMissing', PROJECT_MISSING),
  ruleFor('projectForbids', {
    id: 'argocd-project-forbids',
    summary: 'The Argo CD project does not allow {title}.',
    nextStep: 'Allow what the message names in the AppProject.',
  }),
  ruleFor('syncFailed', {
    id: 'component-sync-failed',
    summary: 'Argo CD cannot sync {title}.',
    nextStep:
      'Start from the message, which is Argo CD’s own, and from the Application {application}.',
    cause: 'component-sync-failed/{components}',
  }),
  ruleFor('degraded', {
    id: 'component-degraded',
    fixer: 'owner',
    summary: 'Argo CD reports {title} as degraded.',
    nextStep:
      'Open the Application {application} in Argo CD, which shows the resource that is not healthy.',
    cause: 'component-degraded/{components}',
  }),
  ruleFor('notSelected', {
    id: 'component-not-selected',
    summary: 'No ApplicationSet selects this cluster for {title}.',
    nextStep:
      'Add the ApplicationSet, or give the cluster what its selector asks for. Otherwise switch the component off.',
    cause: 'component-not-selected/{components}',
  }),
  ruleFor('projectLikelyMissing', { ...PROJECT_MISSING, certainty: 'likely' }),
  ruleFor('missing', {
    id: 'component-missing',
    after: 'silence',
    certainty: 'likely',
    summary: 'Argo CD has made no Application for {title}.',
    nextStep:
      'See that the ApplicationSet controller runs, and that the cluster’s Secret has the labels that the set selects.',
  }),
  ruleFor('progressing', {
    id: 'component-stalled',
    after: 'sync',
    certainty: 'likely',
    summary: 'Argo CD does not finish with {title}.',
    nextStep:
      'Open the Application {application} in Argo CD. It may need a sync by hand, or one of Argo CD’s controllers is not running.',
  }),
];

/** Only ever a warning: a set may be meant never to delete. */
export const componentNotRemoved: ArgoCdRule = ruleFor('removing', {
  id: 'component-not-removed',
  after: 'deletion',
  summary: 'Argo CD has not removed {title}, which is switched off.',
  nextStep: 'Find out what holds the Application {application}, or delete it.',
});
