import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { setTimeout as sleep } from 'node:timers/promises';

// The catalog processes and stitches once a second each.
const PATIENCE_MS = 6_000;

/** Never fails: the pull request is open whatever the catalog does. */
export async function waitForEntity(
  catalog: CatalogService,
  entityRef: string,
  credentials: BackstageCredentials,
): Promise<void> {
  for (
    const end = Date.now() + PATIENCE_MS;
    Date.now() < end;
    await sleep(200)
  ) {
    const waiting = await catalog
      .getEntityByRef(entityRef, { credentials })
      .then(
        entity => !entity,
        () => false,
      );
    if (!waiting) {
      return;
    }
  }
}
