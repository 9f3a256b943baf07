import { NotAllowedError } from '@backstage/errors';
import { isPartOfAnother } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FleetListing } from '@cluster-registration/backstage-plugin-cluster-registration-node/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { inTurns } from '../inTurns';
import type { Services } from '../status/Services';
import type { EntityFeed } from './EntityFeed';
import { entityItemOf } from './entityItems';

export function createCatalogRouter(
  options: AuthServices &
    Services<'registry' | 'fleet' | 'entities'> & { feed: EntityFeed },
): express.Router {
  const { registry, fleet, feed, httpAuth } = options;
  const router = Router();

  router.get('/fleet', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const entries = fleet
      .all()
      .filter(
        entry =>
          !isPartOfAnother(entry) &&
          caller.maySee(registry.target(entry.ref.target).config, entry),
      );
    const listing: FleetListing = {
      items: [],
      complete:
        registry.profiles.every(({ id }) => registry.completeFor(id)) &&
        !registry.targets.some(({ repository }) => repository.pulls.awaited),
      unserved: [...registry.unserved.keys()],
      replica: feed.replica,
      asOf: feed.state.asOf,
    };
    // What changes meanwhile is also published, and the catalog lets that win.
    await inTurns(entries, entry =>
      listing.items.push(entityItemOf(entry, options)),
    );
    res.json(listing);
  });

  router.get('/fleet/digest', async (req, res) => {
    const { principal } = await httpAuth.credentials(req, {
      allow: ['service'],
    });
    if (principal.subject !== 'plugin:catalog') {
      throw new NotAllowedError(
        'Only the catalog may read the digest of the whole fleet.',
      );
    }
    res.json(feed.state);
  });

  return router;
}
