/** A refusal by the API server, with the server's own message. */
export class KubernetesError extends Error {
  readonly name = 'KubernetesError';

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  static fromResponse(status: number, body: string): KubernetesError {
    try {
      const { message } = JSON.parse(body) as { message?: string };
      return new KubernetesError(status, message ?? body);
    } catch {
      // A path that the server does not know is answered in plain text.
      return new KubernetesError(status, body.trim());
    }
  }
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof KubernetesError && error.status === status;
}

/** For `.catch`: turns "not found" into undefined, and nothing else. */
export function ignoreNotFound(error: unknown): undefined {
  if (hasStatus(error, 404)) {
    return undefined;
  }
  throw error;
}
