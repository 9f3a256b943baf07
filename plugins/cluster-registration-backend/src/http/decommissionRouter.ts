import { parseDecommissionRequest } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { DecommissionFlow } from '../flows/decommission/DecommissionFlow';
import type { RunFlow } from '../flows/runFlow';
import type { Services } from '../status/Services';
import { RESOURCE_PATH, refInPath } from './parseRef';

export function decommissionRouter(
  options: AuthServices & Services & { runFlow: RunFlow },
): express.Router {
  const flow = new DecommissionFlow(options);
  const router = Router();

  router.get(RESOURCE_PATH, async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(await flow.preview(refInPath(req), caller));
  });

  router.post('/', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const request = parseDecommissionRequest(req.body);
    const response = await options.runFlow(flow, request, caller);
    res
      .status(response.result === 'created' && !request.dryRun ? 201 : 200)
      .json(response);
  });

  return router;
}
