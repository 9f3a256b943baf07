import { waitFor } from '../process/waitFor';

/** Repeats some expectations until they hold, and fails with the last mismatch. */
export async function eventually(expectations: () => Promise<void>) {
  await waitFor(
    'the expectations to hold',
    async () => {
      await expectations();
      return true;
    },
    { timeoutMs: 20_000 },
  );
}
