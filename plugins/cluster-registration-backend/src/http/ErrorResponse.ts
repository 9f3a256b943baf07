import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** Backstage's answer to a request that failed. */
export type ErrorResponse = {
  error: {
    /** Such as `InputError`. */
    name: string;
    message: string;
    /** Where checks refused the request: all that they found. */
    findings?: Finding[];
    [detail: string]: unknown;
  };
  request: { method: string; url: string };
  response: { statusCode: number };
};
