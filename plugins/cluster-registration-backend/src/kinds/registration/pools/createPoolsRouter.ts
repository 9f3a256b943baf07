import type { PoolsResponse } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import {
  type AuthServices,
  identifyCaller,
} from '../../../auth/identifyCaller';
import { readableRows } from '../../../status/query/selectEntries';
import type { Services } from '../../../status/Services';
import { PoolSizes } from './PoolSizes';
import { poolUsage } from './poolUsage';

export function createPoolsRouter(
  options: AuthServices & Services<'registry' | 'rows'>,
): express.Router {
  const sizes = new PoolSizes();
  return Router().get('/pools', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const rows = await readableRows(caller, options);
    const pools = await poolUsage(rows, sizes, options.registry);
    res.json({ pools } satisfies PoolsResponse);
  });
}
