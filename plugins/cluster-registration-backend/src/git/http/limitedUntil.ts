// What GitHub asks for when it names no time. GitLab's windows are as long.
const DEFAULT_WAIT_MS = 60_000;

export function rateLimitHeader(headers: Headers, name: string): string | null {
  return headers.get(`x-ratelimit-${name}`) ?? headers.get(`ratelimit-${name}`);
}

/** When calls may resume, if this answer is a rate limit. */
export function limitedUntil(
  { status, headers }: Response,
  words: string,
): number | undefined {
  const retryAfter = headers.get('retry-after');
  const reset = rateLimitHeader(headers, 'reset');
  const spent = rateLimitHeader(headers, 'remaining') === '0';
  const limited =
    status === 429 ||
    (status === 403 && (spent || retryAfter || /rate limit/i.test(words)));
  if (!limited) {
    return undefined;
  }

  const now = Date.now();
  let until = NaN;
  if (retryAfter) {
    until = /^\d+$/.test(retryAfter)
      ? now + Number(retryAfter) * 1000
      : Date.parse(retryAfter);
  } else if (spent && reset) {
    until = Number(reset) * 1000;
  }
  return Number.isNaN(new Date(until).getTime())
    ? now + DEFAULT_WAIT_MS
    : until;
}
