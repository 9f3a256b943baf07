import type { Locator } from '@playwright/test';

/** From a click, or from what is given in its place, until the frame after the page's text changes to hold `awaited`. */
export function timeUntil(
  control: Locator,
  awaited: string,
  instead: { text?: string; path?: string } = {},
): Promise<number> {
  return control.evaluate(
    (element: HTMLElement, given) =>
      new Promise<number>(resolve => {
        const startedAt = performance.now();
        const observer = new MutationObserver(() => {
          if (
            document.querySelector('tbody th') &&
            document.body.textContent?.includes(given.awaited)
          ) {
            observer.disconnect();
            requestAnimationFrame(() =>
              setTimeout(() => resolve(performance.now() - startedAt)),
            );
          }
        });
        observer.observe(document.body, {
          subtree: true,
          childList: true,
          characterData: true,
        });
        if (given.text) {
          element.focus();
          document.execCommand('insertText', false, given.text);
        } else if (given.path) {
          window.history.pushState(null, '', given.path);
          window.dispatchEvent(new PopStateEvent('popstate'));
        } else {
          element.click();
        }
      }),
    { awaited, ...instead },
  );
}
