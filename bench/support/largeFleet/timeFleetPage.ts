import {
  collectionPath,
  registrationProfile,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { SandboxState } from '@cluster-registration/sandbox';
import { type Locator, type Page, chromium } from '@playwright/test';
import { ensureBrowser } from '../../../scripts/setup/browser.mjs';
import { median } from '../../timeSideBySide';

type Times = Record<'list' | 'firstRows' | 'filter' | 'search', number>;

const ROUNDS = 3;

/** From a click, or from entering text, until the frame after the page's text changes to hold `awaited`. */
function timeUntil(
  control: Locator,
  awaited: string,
  text?: string,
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
        } else {
          element.click();
        }
      }),
    { awaited, text },
  );
}

/** What a page would wait for if it listed the clusters itself. */
async function timeList(
  page: Page,
  token: string,
  size: number,
): Promise<number> {
  const { milliseconds, status, length, message } = await page.evaluate(
    async given => {
      const startedAt = performance.now();
      const response = await fetch(`/api/kubernetes/proxy${given.path}`, {
        headers: {
          authorization: `Bearer ${given.token}`,
          'backstage-kubernetes-cluster': 'management',
        },
      });
      const { items, message: words } = await response.json();
      return {
        status: response.status,
        message: words,
        milliseconds: performance.now() - startedAt,
        length: items?.length,
      };
    },
    { token, path: collectionPath(registrationProfile.type) },
  );
  // On a busy machine the API server gives up after a minute. A list would have taken longer still.
  if (length !== size && status !== 504) {
    throw new Error(
      `The proxy answered ${status} with ${length ?? 'no'} clusters, and not ${size}. ${message ?? ''}`,
    );
  }
  return milliseconds;
}

async function timeRound(
  page: Page,
  { portalUrl, ciToken }: SandboxState,
  size: number,
): Promise<Times> {
  // A fresh load, so that the page's code has yet to be fetched and run.
  await page.goto(`${portalUrl}/settings`, { waitUntil: 'networkidle' });
  const all = `${size.toLocaleString('en-US')} clusters`;
  const firstRows = await timeUntil(
    page.getByRole('link', { name: 'Clusters', exact: true }),
    all,
  );

  await page.getByRole('textbox', { name: 'Component' }).fill('Tekton');
  const filter = await timeUntil(
    page.getByRole('option').first(),
    ` of ${all}`,
  );
  await page.getByRole('button', { name: 'Clear filters' }).click();
  await page.getByRole('heading', { name: all, exact: true }).waitFor();
  const search = await timeUntil(
    page.getByRole('searchbox'),
    `1 of ${all}`,
    `cluster-${size - 1}`,
  );

  await page.goto(`${portalUrl}/settings`, { waitUntil: 'networkidle' });
  return {
    firstRows,
    filter,
    search,
    list: await timeList(page, ciToken, size),
  };
}

/** Medians in milliseconds, taken in the browser. Round 0 only warms up. */
export async function timeFleetPage(
  state: SandboxState,
  size: number,
): Promise<Times> {
  const browser = await chromium.launch({
    executablePath: await ensureBrowser(),
  });
  try {
    const page = await browser.newPage({
      locale: 'en-US',
      viewport: { width: 1440, height: 900 },
    });
    page.setDefaultTimeout(120_000);
    const rounds: Times[] = [];
    for (let round = 0; round <= ROUNDS; round++) {
      rounds.push(await timeRound(page, state, size));
    }
    const of = (key: keyof Times): number =>
      median(rounds.slice(1).map(times => times[key]));
    return {
      list: of('list'),
      firstRows: of('firstRows'),
      filter: of('filter'),
      search: of('search'),
    };
  } finally {
    await browser.close();
  }
}
