import type { DiagnosisRule, FaultRule } from './DiagnosisRule';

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
