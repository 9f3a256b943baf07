import { hasStatus } from './http/HostError';

/**
 * Makes writes that contradict themselves. A host checks the token's scope and
 * its account's rights first, so being told of the contradiction proves both.
 * What a host reports as a repository's permissions is only the account's.
 */
export async function probeWrite(
  ...writes: (() => Promise<unknown>)[]
): Promise<void> {
  for (const write of writes) {
    await write().catch(error => {
      if (!hasStatus(error, 400, 409, 422)) {
        throw error;
      }
    });
  }
}
