/** Whether a GET is answered with success. Throws when nothing answers. */
export async function answersOk(url: string, token?: string): Promise<boolean> {
  const response = await fetch(url, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
    signal: AbortSignal.timeout(5_000),
  });
  await response.arrayBuffer();
  return response.ok;
}
