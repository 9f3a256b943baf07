import type { PoolsResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { parseQuery } from '../status/query/parseQuery';
import { PoolSizes } from '../status/query/PoolSizes';
import { poolUsage } from '../status/query/poolUsage';
import { queryFleet } from '../status/query/queryFleet';
import { readableRows } from '../status/query/selectEntries';
import type { Services } from '../status/Services';

/** The routes behind the fleet page and `clusterreg list`. */
export function fleetQueryRouter(
  options: AuthServices & Services<'registry' | 'fleet' | 'rows' | 'entities'>,
): express.Router {
  const sizes = new PoolSizes();
  const router = Router();

  router.get('/resources', async (req, res) => {
    const caller = await identifyCaller(req, options);
    // Express's own parser makes objects of brackets and of long lists.
    const query = new URLSearchParams(req.url.replace(/^[^?]*/, ''));
    res.json(await queryFleet(parseQuery(query), caller, options));
  });

  router.get('/pools', async (req, res) => {
    const rows = await readableRows(
      await identifyCaller(req, options),
      options,
    );
    res.json({
      pools: await poolUsage(rows, sizes, options.registry),
    } satisfies PoolsResponse);
  });

  return router;
}
