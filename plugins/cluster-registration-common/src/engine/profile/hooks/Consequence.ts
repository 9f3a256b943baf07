/**
 * Something that a change does, or fails to do, and that its diff does not show.
 *
 * @public
 */
export type Consequence = {
  /** A `destructive` one must be confirmed. */
  severity: 'destructive' | 'warning' | 'info';
  /** A stable word for programs, such as `workloads-deleted`. */
  code: string;
  path: string;
  message: string;
  /** The id of the component that it is about. */
  component?: string;
  /** A shell command that finishes the job. */
  command?: string;
};
