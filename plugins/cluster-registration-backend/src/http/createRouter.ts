import type express from 'express';
import Router from 'express-promise-router';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { CreateFlow } from '../flows/create/CreateFlow';
import { formView } from '../flows/create/formView';
import type { RunFlow } from '../flows/runFlow';
import { createImportRouter } from '../kinds/registration/import/createImportRouter';
import type { Services } from '../status/Services';
import { changeRouter } from './changeRouter';
import { createOpenApiRouter } from './createOpenApiRouter';
import { decommissionRouter } from './decommissionRouter';
import { fleetQueryRouter } from './fleetQueryRouter';
import { parseChoices } from './parseChoices';
import { parseCreateRequest } from './parseCreateRequest';
import { resourceRouter } from './resourceRouter';

export type RouterOptions = AuthServices & Services & { runFlow: RunFlow };

export function createRouter(options: RouterOptions): express.Router {
  const { registry, runFlow } = options;
  const flow = new CreateFlow(options);
  const router = Router();

  router.get('/form', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(formView(parseChoices(req).profile, caller, registry));
  });

  router.post('/requests/plans', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(await flow.preview(parseCreateRequest(req.body), caller));
  });

  router.post('/requests', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const request = parseCreateRequest(req.body);
    const response = await runFlow(flow, request, caller);
    res.status(response.result === 'created' ? 201 : 200).json(response);
  });

  router.use('/changes', changeRouter(options));
  router.use('/decommissions', decommissionRouter(options));
  router.use(fleetQueryRouter(options));
  router.use(createImportRouter(options));
  router.use(resourceRouter(options));
  router.use(createOpenApiRouter());

  return router;
}
