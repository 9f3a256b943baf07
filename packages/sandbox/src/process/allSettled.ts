/** Unlike Promise.all it waits for all, so that a failure leaves nothing half started. */
export async function allSettled<T extends readonly unknown[] | []>(
  steps: T,
): Promise<{ -readonly [Index in keyof T]: Awaited<T[Index]> }> {
  await Promise.allSettled(steps);
  return Promise.all(steps);
}
