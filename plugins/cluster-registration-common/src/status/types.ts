/** @public */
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

/**
 * A known state of a resource that is not healthy, and what to do about it.
 *
 * @public
 */
export type Diagnosis = {
  id: string;
  when: {
    /** Values that must stand at these paths. */
    fields: Record<string, string | boolean>;
    /** How old the resource must be, where slowness is the only symptom. */
    olderThanSeconds?: number;
  };
  phase: 'Provisioning' | 'Blocked';
  summary: string;
  nextStep?: string;
};

/**
 * How to read a kind's status.
 *
 * @public
 */
export type StatusRules = {
  facts: FactRule[];
  /** The types of the conditions that must be true. */
  healthy: string[];
  /** What to call a healthy one, where "Ready" is not the best word. */
  readyLabel?: string;
  /** Where its controller explains itself, beside the conditions. */
  messagePath?: string;
  /** The first that matches counts. */
  diagnoses: Diagnosis[];
};

/** @public */
export type Summary = {
  phase: Phase;
  /** The phase as it is shown. */
  label: string;
  /** The id of the diagnosis, if one matched. */
  diagnosis?: string;
  explanation?: string;
  nextStep?: string;
  /** The controller's own words. */
  message?: string;
  facts: (FactRule & { value?: string | number | boolean })[];
};
