import type { Patience } from './Evidence';
import type { Diagnosis } from './types';

/**
 * A known state of a resource that is not healthy. Its paths lead into the live
 * resource (`status.reason`), to its current conditions (`conditions.Synced.reason`)
 * or to what the profile's probes saw (`seen.pool`). In a text, `{path}` stands
 * for the value at that path.
 */
export type DiagnosisRule = {
  id: string;
  /** What must stand at each path: a value, or text that matches a regular expression. */
  when: Record<string, string | boolean | { matches: string }>;
  /** How long that must have lasted. */
  after?: keyof Patience;
  /** The path of the time that `after` counts from. Defaults to the last change of the resource's health. */
  since?: string;
  summary: string;
  /** The path of the original message. Defaults to the profile's `messagePath`; `false` is for none. */
  messagePath?: string | false;
} & (
  | { phase: 'Provisioning' }
  | ({ phase: 'Blocked' } & Pick<Diagnosis, 'certainty' | 'fixer' | 'nextStep'>)
);

/** The rules that name a fault. */
export type FaultRule = Extract<DiagnosisRule, { phase: 'Blocked' }>;
