import get from 'lodash/get';

/** Why resources could not be listed. None of these means that there are none. */
export type ReadFailure = {
  reason:
    | 'not-installed'
    | 'unauthenticated'
    | 'forbidden'
    | 'unknown-cluster'
    | 'portal-unreachable'
    | 'unreachable';
  message: string;
  /** Set if it is Backstage that refuses the caller’s credentials, and not the cluster. */
  sessionExpired?: true;
};

function messageIn(body: unknown): string | undefined {
  // Kubernetes puts it at the top, Backstage's proxy under `error`.
  const message: unknown = get(get(body, 'error') ?? body, 'message');
  return typeof message === 'string' ? message : undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export async function failureOfResponse(
  response: Response,
): Promise<ReadFailure> {
  const body: unknown = await response.json().catch(() => undefined);
  const fromBackstage = get(body, 'error') !== undefined;
  const reasons: Record<number, ReadFailure['reason']> = {
    401: 'unauthenticated',
    403: 'forbidden',
    404: fromBackstage ? 'unknown-cluster' : 'not-installed',
  };
  return {
    reason: reasons[response.status] ?? 'unreachable',
    message: messageIn(body) ?? `The answer was HTTP ${response.status}.`,
    ...(response.status === 401 && fromBackstage && { sessionExpired: true }),
  };
}

/** For an answer of Backstage itself, which the cluster had no part in. */
function failureOfPortal(status: number, body?: unknown): ReadFailure {
  const message = messageIn(body) ?? `The answer was HTTP ${status}.`;
  if (status === 401) {
    return { reason: 'unauthenticated', message, sessionExpired: true };
  }
  return {
    reason: status === 403 ? 'forbidden' : 'portal-unreachable',
    message,
  };
}

/** Whether Backstage refused the caller, in answering a request or in renewing the session. */
export function isSessionExpired(error: unknown): boolean {
  const { name, statusCode } = error as { name?: string; statusCode?: number };
  return name === 'AuthenticationError' || statusCode === 401;
}

export function failureOfError(
  error: unknown,
  viaGateway = false,
): ReadFailure {
  const { name, message = String(error) } = error as Partial<Error>;
  // How fetch says that no answer came at all, not even the proxy's.
  if (viaGateway && name === 'TypeError') {
    return { reason: 'portal-unreachable', message };
  }
  if (isSessionExpired(error)) {
    return failureOfPortal(401);
  }
  // Backstage's client looks the cluster up before it sends anything, and quotes a refusal whole, with its stack.
  const [, status, body] =
    /^Request failed with (\d+) [^,]*, ([^]*)/.exec(message) ?? [];
  if (status) {
    return failureOfPortal(Number(status), parseJson(body));
  }
  const reason = name === 'NotFoundError' ? 'unknown-cluster' : 'unreachable';
  return { reason, message };
}
