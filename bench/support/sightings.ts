import type { Page } from '@playwright/test';

type Sighting = { write: number; at: number };

/** Runs in the page. Notes each write that it shows, once the frame with it is drawn. */
export function recordSightings(): void {
  const sightings: Sighting[] = [];
  Object.assign(window, { sightings });
  new MutationObserver(() => {
    const match = document.body.textContent?.match(/write-(\d+)\./);
    if (match) {
      const write = Number(match[1]);
      window.requestAnimationFrame(() =>
        setTimeout(() => sightings.push({ write, at: Date.now() })),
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
    `sightings.some(({ write }) => write === ${writtenAt.length - 1})`,
  );
  const sightings: Sighting[] = await page.evaluate('sightings');
  return writtenAt.map(
    (at, index) => sightings.find(({ write }) => write >= index)!.at - at,
  );
}
