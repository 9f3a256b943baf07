import type { DiagnosisRule, FaultRule } from './DiagnosisRule';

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
   * The types of the conditions that must be true. With none, and no `healthyWhen`,
   * it goes by `Ready`, `Available` or `status.ready`.
   */
  healthy: string[];
  /** What must stand at these paths of the resource, such as `status.phase`. */
  healthyWhen?: Record<string, string | number | boolean>;
  /** What its schema has: no status, `status.ready`, or `status.conditions`. Absent for any other status. */
  reports?: 'nothing' | 'ready' | 'conditions';
  /** What to call a healthy one, where "Ready" is not the best word. */
  readyLabel?: string;
  /** Where its controller explains itself, beside the conditions. */
  messagePath?: string;
  /** Whether no controller adds to its spec, so that a field which Git lacks is a difference too. */
  exactSpec?: boolean;
  /** Tried after those that hold for every kind. The first that matches counts. */
  diagnoses: DiagnosisRule[];
  /** What is worth telling without deciding the phase. */
  warnings?: FaultRule[];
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
  /**
   * Set if it exists, and nothing tells whether it works: its kind has no status, or
   * its profile does not say how to read it. It stays in `Provisioning`, as "Exists".
   */
  unverified?: 'no-status' | 'unknown-status';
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
