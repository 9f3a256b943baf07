import type { DiagnosisRule } from './DiagnosisRule';

/**
 * How far a resource has come, from its pull request to its removal.
 *
 * @public
 */
export type Phase =
  | 'Proposed'
  | 'Merged'
  | 'Provisioning'
  | 'Ready'
  | 'Blocked'
  | 'Decommissioning';

/**
 * A value in a resource's status that people care about.
 *
 * @public
 */
export type FactRule = {
  label: string;
  /** Such as `status.ip`. */
  path: string;
};

/** How to read a kind's status. */
export type StatusRules = {
  facts: FactRule[];
  /**
   * The types of the conditions that must be true. With none, it goes by `Ready`,
   * `Available` or `status.ready`, and a resource that has none of them is ready.
   */
  healthy: string[];
  /** What to call a healthy one, where "Ready" is not the best word. */
  readyLabel?: string;
  /** Where its controller explains itself, beside the conditions. */
  messagePath?: string;
  /** Whether no controller adds to its spec, so that a field which Git lacks is a difference too. */
  exactSpec?: boolean;
  /** Tried after those that hold for every kind. The first that matches counts. */
  diagnoses: DiagnosisRule[];
};

/**
 * Something that is wrong, and what to do about it.
 *
 * @public
 */
export type Diagnosis = {
  id: string;
  summary: string;
  /**
   * `certain`: it was reported or seen. `likely`: the other usual causes were
   * ruled out. `possible`: they could not be.
   */
  certainty: 'certain' | 'likely' | 'possible';
  /** Who can mend it: the team that owns the resource, or the platform team. */
  fixer: 'owner' | 'platform';
  nextStep: string;
  /** The words of whatever reported it. */
  message?: string;
};

/**
 * A resource's state, as the card and the CLI show it.
 *
 * @public
 */
export type Summary = {
  phase: Phase;
  /** The phase as it is shown. */
  label: string;
  /** What is going on. While it is blocked, that is the diagnosis's summary. */
  explanation?: string;
  /** The controller's own words, where they add to the explanation. */
  message?: string;
  /** Why it is blocked. No other phase has one. */
  diagnosis?: Diagnosis;
  /** What is wrong without deciding the phase, such as a conflict in a change to a running cluster. */
  warnings?: Diagnosis[];
  facts: (FactRule & { value?: string | number | boolean })[];
  /** When time alone may change this summary, in milliseconds since 1970. */
  expiresAt?: number;
};
