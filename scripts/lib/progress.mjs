/**
 * Shows on standard error that something is under way: a ticking line on a
 * terminal, and a line now and then in a log.
 *
 * @param {string} title
 * @returns {(outcome: string) => void} ends the display
 */
export function showProgress(title) {
  const { isTTY } = process.stderr;
  const started = Date.now();
  const elapsed = () => `${Math.round((Date.now() - started) / 1000)} s`;
  /** @param {string} state */
  const show = state =>
    process.stderr.write(
      isTTY ? `\r\x1b[K${title} ${state}` : `${title} ${state}\n`,
    );

  show('...');
  const timer = setInterval(
    () => show(`... ${elapsed()}`),
    isTTY ? 1_000 : 30_000,
  );
  return outcome => {
    clearInterval(timer);
    show(`... ${outcome} after ${elapsed()}${isTTY ? '\n' : ''}`);
  };
}
