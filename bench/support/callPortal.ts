import type { SandboxState } from '@cluster-registration/sandbox';

/** Calls the portal with the CI token: a POST if there is a body. */
export async function callPortal<T>(
  { portalUrl, ciToken }: SandboxState,
  path: string,
  body?: object,
): Promise<T> {
  const response = await fetch(`${portalUrl}/api${path}`, {
    method: body ? 'POST' : 'GET',
    headers: {
      authorization: `Bearer ${ciToken}`,
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
  });
  if (!response.ok) {
    throw new Error(
      `${path} answered ${response.status}: ${await response.text()}`,
    );
  }
  return response.json();
}
