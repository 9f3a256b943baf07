import { isJsonObject } from '../manifest/json';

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
};

function messageIn(body: unknown): string | undefined {
  // Kubernetes puts it at the top, Backstage's proxy under `error`.
  const error = isJsonObject(body) && (body.error ?? body);
  return isJsonObject(error) && typeof error.message === 'string'
    ? error.message
    : undefined;
}

export async function failureOfResponse(
  response: Response,
): Promise<ReadFailure> {
  const body: unknown = await response.json().catch(() => undefined);
  const fromBackstage = isJsonObject(body) && 'error' in body;
  const reasons: Record<number, ReadFailure['reason']> = {
    401: 'unauthenticated',
    403: 'forbidden',
    404: fromBackstage ? 'unknown-cluster' : 'not-installed',
  };
  return {
    reason: reasons[response.status] ?? 'unreachable',
    message: messageIn(body) ?? `The answer was HTTP ${response.status}.`,
  };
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
  // Backstage's client looks the cluster up before it sends anything.
  const reason = name === 'NotFoundError' ? 'unknown-cluster' : 'unreachable';
  return { reason, message };
}
