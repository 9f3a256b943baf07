/**
 * The scaffolder lists why it stopped a step until the next try, and cannot be told
 * that this is being mended. The fields themselves show what is still wrong.
 */
export function hideErrorList(form?: HTMLFormElement | null): void {
  const list = form?.firstElementChild as HTMLElement | undefined;
  if (list?.firstElementChild?.tagName === 'UL' && !list.hidden) {
    list.hidden = true;
    form?.addEventListener('submit', () => (list.hidden = false), {
      once: true,
    });
  }
}
