import type { Sandbox } from '@cluster-registration/sandbox';

/** The guest's notifications that hold this text. */
export async function notificationsAbout({ state }: Sandbox, search: string) {
  const api = `${state.portalUrl}/api`;
  const session = await fetch(`${api}/auth/guest/refresh`);
  const { token } = (await session.json()).backstageIdentity;
  const response = await fetch(`${api}/notifications?search=${search}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  return (await response.json()).notifications;
}
