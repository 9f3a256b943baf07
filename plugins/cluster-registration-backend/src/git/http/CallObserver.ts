/** One HTTP call to a Git host. A retry is another. */
export type Attempt = {
  method: string;
  url: string;
  /** Until the answer began. */
  seconds: number;
  outcome:
    | 'success'
    | 'not_modified'
    | 'rate_limited'
    | 'client_error'
    | 'server_error'
    | 'timeout'
    | 'unreachable';
  /** The answer's, if there was one. */
  headers?: Headers;
};

export type CallObserver = {
  attempted(attempt: Attempt): void;
  /** A call met a rate limit that was still in force. */
  held(outcome: 'waited' | 'refused'): void;
};

export function outcomeOf({ ok, status }: Response): Attempt['outcome'] {
  if (ok || status === 304) {
    return ok ? 'success' : 'not_modified';
  }
  return status < 500 ? 'client_error' : 'server_error';
}
