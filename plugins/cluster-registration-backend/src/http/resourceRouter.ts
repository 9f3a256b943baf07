import type express from 'express';
import Router from 'express-promise-router';
import type { FleetIndex } from '../fleet/FleetIndex';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { RESOURCE_PATH, refInPath } from './parseRef';
import { viewerToken } from '../status/viewer/viewerToken';
import { chainView } from '../status/chain/chainView';
import { readableEntry, resourceView } from '../status/diagnosis/resourceView';

const RESOURCE = `/resources${RESOURCE_PATH}`;

/** The routes that say how one resource is doing. */
export function resourceRouter(
  options: AuthServices & { fleet: FleetIndex },
): express.Router {
  const { fleet } = options;
  const router = Router();

  router.get(RESOURCE, async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(resourceView(refInPath(req), caller, fleet));
  });

  router.get(`${RESOURCE}/chain`, async (req, res) => {
    const caller = await identifyCaller(req, options);
    const ref = refInPath(req);
    const { live } = readableEntry(ref, caller, fleet) ?? {};
    res.json(await chainView(ref, live, fleet));
  });

  router.post(`${RESOURCE}/token`, async (req, res) => {
    const caller = await identifyCaller(req, options);
    const answer = await viewerToken(refInPath(req), caller, options);
    res.set('cache-control', 'no-store').json(answer);
  });

  return router;
}
