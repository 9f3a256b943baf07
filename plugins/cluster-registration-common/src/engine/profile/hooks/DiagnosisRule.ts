/**
 * A known state of a resource that is not healthy. Its paths lead into the live
 * resource (`status.reason`), to its current conditions (`conditions.Synced.reason`)
 * or to what the profile's probes saw (`seen.pool`). In a text, `{path}` stands
 * for the value at that path.
 *
 * @alpha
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
  | ({ phase: 'Blocked' } & Pick<
      Diagnosis,
      'certainty' | 'fixer' | 'nextStep' | 'cause'
    >)
);

/** The rules that name a fault. */
export type FaultRule = Extract<DiagnosisRule, { phase: 'Blocked' }>;

/**
 * How many seconds something may take before it counts as a fault.
 *
 * @alpha
 */
export type Patience = {
  /** For an error to go away at the controller's next attempt. */
  retry: number;
  /** For what is in Git to reach the cluster. */
  sync: number;
  /** For a controller that says nothing. */
  silence: number;
  deletion: number;
};

export const DEFAULT_PATIENCE: Patience = {
  retry: 30,
  // Argo CD looks every three minutes, and Flux is often set to ten.
  sync: 900,
  silence: 300,
  deletion: 1800,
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
  /** The same for all resources that one cause hits, where that says more than the id. */
  cause?: string;
  /** The ids of the components that block it. */
  components?: string[];
};
