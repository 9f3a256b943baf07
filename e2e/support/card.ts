import type { Sandbox } from '@cluster-registration/sandbox';
import { type Locator, type Page, expect } from '@playwright/test';
import { navigate } from './navigate';

export const PROXY = '**/api/kubernetes/proxy/**';

export function cardOf(page: Page) {
  const card = page.getByRole('region', { name: 'Status' });
  return { card, badge: card.getByRole('status') };
}

/** The catalog's page asks for an entity only once, so this first waits for it. */
export async function openCard(page: Page, name: string) {
  const guest = await page.request.get('/api/auth/guest/refresh');
  const { token } = (await guest.json()).backstageIdentity;
  await expect(async () => {
    const entity = await page.request.get(
      `/api/catalog/entities/by-name/resource/default/${name}`,
      { headers: { authorization: `Bearer ${token}` } },
    );
    expect(entity.status()).toBe(200);
  }).toPass({ timeout: 90_000 });
  await navigate(page, `/catalog/default/resource/${name}`);
  return cardOf(page);
}

/** By how many pixels anything inside reaches past the right edge. */
export function overflowOf(region: Locator): Promise<number> {
  return region.evaluate(element => {
    const edges = [element, ...element.querySelectorAll('*')].map(
      each => each.getBoundingClientRect().right,
    );
    return Math.max(...edges) - edges[0];
  });
}

/** Loads the page anew for each, as the app remounts when its theme or width changes. */
export async function inEachLayout(
  page: Page,
  check: (layout: string) => Promise<void>,
) {
  const url = page.url();
  await check('light');
  for (const [layout, colorScheme, width] of [
    ['dark', 'dark', 1440],
    ['narrow', 'light', 360],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await page.goto(url);
    await check(layout);
  }
}

export async function portalGet(sandbox: Sandbox, path: string) {
  const { portalUrl, ciToken } = sandbox.state;
  const response = await fetch(`${portalUrl}/api${path}`, {
    headers: { authorization: `Bearer ${ciToken}` },
  });
  return { status: response.status, body: await response.json() };
}

/** A registration whose status the test writes itself, so stop the compose simulator first. */
export function scriptedCluster(sandbox: Sandbox, name: string) {
  const { client } = sandbox.kubernetes;
  const ref = {
    apiVersion: 'cluster.stuttgart-things.com/v1alpha1',
    kind: 'ClusterRegistration',
    metadata: { name, namespace: 'team-payments' },
  };
  /** Reports it as registered, but for what is given. */
  const report = (status: object = {}, conditions: object = {}) =>
    client.patchStatus(ref, {
      registered: true,
      reason: 'Registered',
      ...status,
      conditions: ['Synced', 'Ready', 'Registered'].map(type => ({
        type,
        status: 'True',
        reason: 'Available',
        lastTransitionTime: new Date().toISOString(),
        ...conditions[type],
      })),
    });
  return {
    ref,
    report,
    remove: () => client.delete(ref),
    async create(status: object) {
      await client.apply({ ...ref, spec: {} });
      await report(status);
      const entity = `/catalog/entities/by-name/resource/default/${name}`;
      await expect
        .poll(async () => (await portalGet(sandbox, entity)).status)
        .toBe(200);
    },
  };
}
