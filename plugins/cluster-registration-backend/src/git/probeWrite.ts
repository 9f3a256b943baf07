import { hasStatus } from './http/HostError';

export const PROBE_TITLE = 'Check of the portal’s rights';

/**
 * Asks for what cannot be done: a branch that exists, a pull request from a
 * branch into itself. A host checks the token's scope and its account's rights
 * first, so hearing that the request is senseless proves both. What a host
 * reports as a repository's permissions is only the account's.
 */
export async function probeWrite(write: Promise<unknown>): Promise<void> {
  await write.catch(error => {
    if (!hasStatus(error, 400, 409, 422)) {
      throw error;
    }
  });
}
