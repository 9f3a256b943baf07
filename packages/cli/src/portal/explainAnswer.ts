import type { Finding } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { type CliError, failure, outageError } from '../CliError';

export type Answer = { status: number; body?: unknown; location?: string };

type ErrorBody = {
  error?: { message?: string; findings?: Finding[] };
  /** The scaffolder's complaints about a template's values. */
  errors?: { stack?: string }[];
};

/** With these, the backend's own words say all. */
const REFUSALS = [400, 403, 404, 409];

function reasonIn({ error, errors }: ErrorBody): string | undefined {
  return Array.isArray(errors)
    ? errors.map(({ stack }) => stack?.replace(/^instance\.?\s*/, '')).join(' ')
    : error?.message;
}

/** The error for an answer that is not the one we asked for. */
export function explainAnswer(url: string, answer: Answer): CliError {
  const { status, body, location } = answer;
  const reason = reasonIn(body ?? {});
  const findings = (body as ErrorBody | undefined)?.error?.findings;
  const known = {
    findings: Array.isArray(findings)
      ? findings.filter(({ severity }) => severity === 'error')
      : undefined,
  };

  if (status === 401) {
    return failure(
      `${url} does not accept BACKSTAGE_TOKEN. Check the token, and that BACKSTAGE_URL is the portal’s.`,
    );
  }
  // Backstage refuses this before any plugin sees the call, and gives no code.
  if (status === 403 && reason?.includes('restricted to plugin')) {
    return failure(
      `BACKSTAGE_TOKEN may not do this. ${reason}. A request needs the plugins scaffolder and catalog; --wait, wait, status and list need cluster-registration. Add what is missing to the token’s accessRestrictions.`,
    );
  }
  if (location) {
    return failure(
      `${url} redirects to ${location.split('?')[0]}. Set BACKSTAGE_URL to the backend’s own address, with no sign-in page in front of it.`,
    );
  }
  if (status >= 500 || status === 429) {
    return outageError(
      `${url} answered ${status}${reason ? `: ${reason}` : '.'}`,
      known,
    );
  }
  if (reason && REFUSALS.includes(status)) {
    return failure(reason, known);
  }
  return failure(
    `${url} answered ${status}: ${reason ?? 'That is not an answer of a portal with this plugin. Check BACKSTAGE_URL.'}`,
  );
}
