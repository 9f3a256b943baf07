import type { FaultRule } from '../profile/hooks/DiagnosisRule';

const CERTAIN = {
  phase: 'Blocked',
  certainty: 'certain',
  fixer: 'platform',
} as const;
const LIKELY = { ...CERTAIN, certainty: 'likely' } as const;
const SYNC_ERROR = {
  after: 'retry',
  since: 'conditions.Synced.lastTransitionTime',
  ...CERTAIN,
  messagePath: 'conditions.Synced.message',
} as const;

/** How Crossplane's providers pass on the API server's 404 for their configuration. */
export const PROVIDER_CONFIG_NOT_FOUND = {
  matches: 'ProviderConfig\\S* "[^"]*" not found',
};

/** They hold whatever Git says. */
export const stalledDiagnoses: FaultRule[] = [
  {
    id: 'paused',
    when: {
      'metadata.annotations["crossplane.io/paused"]': 'true',
    },
    ...CERTAIN,
    summary: 'It is paused, so it is neither changed nor deleted.',
    nextStep:
      'Find out who paused it and why, then remove its annotation crossplane.io/paused.',
    messagePath: false,
  },
  {
    id: 'deletion-stuck',
    when: { stage: 'deleting' },
    after: 'deletion',
    since: 'metadata.deletionTimestamp',
    ...LIKELY,
    summary: 'Its deletion is stuck, held by the finalizer {finalizers}.',
    nextStep:
      'Ask whoever serves {finalizers} why it is not released. Crossplane’s own finalizers, and foregroundDeletion, may be waiting for a part that is left. Removing a finalizer by hand leaves things behind.',
    messagePath: 'conditions.Synced.message',
  },
];

/** What Crossplane reports of any resource. */
export const crossplaneDiagnoses: FaultRule[] = [
  {
    id: 'composition-missing',
    when: {
      'conditions.Synced.status': 'False',
      'conditions.Synced.message': {
        matches:
          'cannot (select|fetch) Composition|cannot find an active FunctionRevision',
      },
    },
    ...SYNC_ERROR,
    summary:
      'Its Configuration is not fully installed: the Composition, or one of its functions, is missing.',
    nextStep:
      'Install the Configuration, and see that its packages are healthy.',
  },
  {
    id: 'sync-error',
    when: { 'conditions.Synced.status': 'False' },
    ...SYNC_ERROR,
    summary: 'The platform could not apply it.',
    nextStep: 'Start from the message, which is Crossplane’s own.',
  },
];

/** For failures that none of the profile's rules matches. */
export const fallbackDiagnoses: FaultRule[] = [
  {
    id: 'unknown-failure',
    when: { 'failure.status': 'False' },
    after: 'retry',
    ...CERTAIN,
    summary: 'Its controller reports a failure: {failure.reason}.',
    nextStep: 'Start from the message, which is the controller’s own.',
    messagePath: 'failure.message',
  },
  {
    id: 'controller-silent',
    when: { untouched: true },
    after: 'silence',
    ...LIKELY,
    summary: 'Nothing has picked it up: its controller is not running.',
    nextStep:
      'See that Crossplane, or whichever controller serves this kind, is running.',
  },
];

/** Only ever a warning: Crossplane goes on, but slowly. */
export const throttled: FaultRule = {
  id: 'throttled',
  when: { 'conditions.Responsive.status': 'False' },
  ...CERTAIN,
  summary:
    'One of its parts changes so often that Crossplane has slowed down, so its status may lag.',
  nextStep:
    'It usually passes in five minutes. If not, find what keeps changing the part that the message names.',
  messagePath: 'conditions.Responsive.message',
};
