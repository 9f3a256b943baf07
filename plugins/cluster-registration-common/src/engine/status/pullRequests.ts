/**
 * A pull request, or on GitLab a merge request.
 *
 * @public
 */
export type PullRequestLink = { number: number; url: string };

/**
 * What stands between a pull request and its merge. `unknown` is never "fine":
 * the host has not decided yet, or could not be asked.
 */
export type PullRequestHealth = {
  /** `behind` if a rule wants it up to date with the base branch. */
  merge: 'clean' | 'behind' | 'conflict' | 'unknown';
  checks: 'none' | 'running' | 'passed' | 'failed' | 'unknown';
  /** The first few. A name is anyone's text; a `url` is http or https. */
  failedChecks: { name: string; url?: string }[];
};
