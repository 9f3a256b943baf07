import { parseResourcesQuery } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { queryFleet } from '../status/query/queryFleet';
import type { Services } from '../status/Services';

/** The route behind the fleet page and `clusterreg list`. */
export function fleetQueryRouter(
  options: AuthServices & Services<'registry' | 'fleet' | 'rows' | 'entities'>,
): express.Router {
  const router = Router();

  router.get('/resources', async (req, res) => {
    const caller = await identifyCaller(req, options);
    // Express's own parser makes objects of brackets and of long lists.
    const query = new URLSearchParams(req.url.replace(/^[^?]*/, ''));
    res.json(await queryFleet(parseResourcesQuery(query), caller, options));
  });

  return router;
}
