const MAX_DETAIL_LENGTH = 400;

/** One short line without credentials. Gitea, for one, repeats a bad token in its answer. */
export function safeLine(text: string, secrets: Iterable<string>): string {
  let line = text;
  for (const secret of secrets) {
    line = line.replaceAll(secret, '***');
  }
  return line
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, MAX_DETAIL_LENGTH)
    .replace(/\.$/, '');
}

/** The words in an error's body. Each host shapes them differently. */
export function wordsIn(body: string): string {
  try {
    const { message, error, errors }: Record<string, unknown> =
      JSON.parse(body);
    return [message, error, errors]
      .flat()
      .filter(Boolean)
      .map(part => (typeof part === 'string' ? part : JSON.stringify(part)))
      .join(': ');
  } catch {
    return body;
  }
}

export function adviceFor(status: number, integration: string): string {
  const credentials = `the credentials under integrations.${integration}`;
  if (status === 401) {
    return `Check ${credentials}: they may have expired.`;
  }
  if (status === 403) {
    return `Check that ${credentials} may read and write the repository and its pull requests.`;
  }
  if (status === 404) {
    return `Check that the repository exists and that ${credentials} can see it.`;
  }
  if (status < 400) {
    return "If the repository has moved, correct the target's URL.";
  }
  return status < 500
    ? "Check the repository's settings and rules."
    : "Try again, and look at the host's status if it persists.";
}
