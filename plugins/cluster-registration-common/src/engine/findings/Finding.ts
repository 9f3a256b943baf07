/**
 * One thing that a check has to say about a manifest or a request.
 *
 * @public
 */
export type Finding = {
  /** Only an error refuses a request. */
  severity: 'error' | 'warning' | 'info';
  /** A stable word for programs, such as `unknown-field`. */
  code: string;
  /** The field, as in `spec.network.key` or `spec.labels["example.org/tier"]`. Empty for the whole document. */
  path: string;
  message: string;
  /** What to do about it. */
  hint?: string;
  file?: string;
  line?: number;
};
