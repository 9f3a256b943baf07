/** Work that takes longer goes on in the background. */
export async function waitAtMost(
  ms: number,
  work: Promise<void>,
): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([
    work,
    new Promise(resolve => (timer = setTimeout(resolve, ms))),
  ]);
  clearTimeout(timer);
}
