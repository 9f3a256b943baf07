import { parseImportRequest } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import {
  type AuthServices,
  identifyCaller,
} from '../../../auth/identifyCaller';
import type { RunFlow } from '../../../flows/runFlow';
import type { Services } from '../../../status/Services';
import { ImportFlow } from './ImportFlow';
import { listUnmanaged } from './listUnmanaged';
import { RawInventory } from './RawInventory';

export function createImportRouter(
  options: AuthServices & Services & { runFlow: RunFlow },
): express.Router {
  const readInventory = RawInventory.reader(options.fleet);
  const flow = new ImportFlow(options, readInventory);
  const router = Router();

  router.get('/imports', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(await listUnmanaged(caller, options.registry, readInventory));
  });

  router.post('/imports/plans', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(await flow.preview(parseImportRequest(req.body), caller));
  });

  router.post('/imports', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const request = parseImportRequest(req.body);
    const response = await options.runFlow(flow, request, caller);
    res.status(response.result === 'created' ? 201 : 200).json(response);
  });

  return router;
}
