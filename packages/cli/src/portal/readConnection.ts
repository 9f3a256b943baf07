import { usageError } from '../CliError';
import type { Host } from '../output/Terminal';

export type Connection = { url: string; token: string };

export function readConnection(env: Host['env']): Connection {
  const url = env.BACKSTAGE_URL?.trim();
  const token = env.BACKSTAGE_TOKEN?.trim();
  if (!url || !token) {
    throw usageError(
      `Set ${url ? 'BACKSTAGE_TOKEN to a service token of the portal' : 'BACKSTAGE_URL to the portal’s address'}.`,
    );
  }
  // Messages quote the address, so it must not hold a password.
  if (!/^https?:\/\/[^@?#]+$/.test(url) || !URL.canParse(url)) {
    throw usageError(
      'BACKSTAGE_URL must be an address such as https://portal.example.org.',
    );
  }
  // fetch would quote a malformed token in its error.
  if (!/^[\x21-\x7e]+$/.test(token)) {
    throw usageError(
      'BACKSTAGE_TOKEN holds a space or another character that no token has.',
    );
  }
  return { url: url.replace(/\/+$/, ''), token };
}
