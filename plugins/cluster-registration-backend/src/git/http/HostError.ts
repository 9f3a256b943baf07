import { ServiceUnavailableError } from '@backstage/errors';

/**
 * The host answered, but with an error. To our own caller that is an outage,
 * so the host's code is not in `status`, which Backstage would answer with.
 */
export class HostError extends ServiceUnavailableError {
  constructor(
    message: string,
    readonly hostStatus: number,
    /** The host's own words, without credentials. */
    readonly detail: string,
  ) {
    super(message);
  }
}

/** Stands for a reply that we stopped reading. */
export const REPLY_TOO_LARGE = 413;

export function hasStatus(
  error: unknown,
  ...statuses: number[]
): error is HostError {
  return error instanceof HostError && statuses.includes(error.hostStatus);
}

export function says(error: unknown, status: number, words: RegExp): boolean {
  return hasStatus(error, status) && words.test(error.detail);
}

/** For `catch`: turns one answer into "nothing". */
export function nothingOn(
  status: number,
  words: RegExp = /^/,
): (error: unknown) => undefined {
  return error => {
    if (says(error, status, words)) {
      return undefined;
    }
    throw error;
  };
}
