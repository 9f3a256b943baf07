import type { Diagnosis } from '../profile/hooks/DiagnosisRule';
import type { FactRule } from '../profile/hooks/StatusRules';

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
  /** Set if it is in Git, and the management cluster has not been read yet. It is then `Merged`, as "Unknown". */
  unread?: true;
  /** Set if it is registered as Git has it, and only Argo CD or a component keeps it from being `Ready`. */
  registered?: true;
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
