import type { Page } from '@playwright/test';

type Render = { write: number; at: number };

/** Runs in the page. Notes each write that it shows, once the frame with it is drawn. */
export function recordRenders(): void {
  const renders: Render[] = [];
  Object.assign(window, { renders });
  new MutationObserver(() => {
    const match = document.body.textContent?.match(/write-(\d+)\./);
    if (match) {
      const write = Number(match[1]);
      window.requestAnimationFrame(() =>
        setTimeout(() => renders.push({ write, at: Date.now() })),
      );
    }
  }).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
  });
}

/** How long each write took to show. It counts as shown once it, or a later one, is on the page. */
export async function delaysOn(
  page: Page,
  writtenAt: number[],
): Promise<number[]> {
  await page.waitForFunction(
    `renders.some(({ write }) => write === ${writtenAt.length - 1})`,
  );
  const renders: Render[] = await page.evaluate('renders');
  return writtenAt.map(
    (at, index) => renders.find(({ write }) => write >= index)!.at - at,
  );
}
