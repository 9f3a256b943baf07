import type { AuditorService } from '@backstage/backend-plugin-api';
import type express from 'express';
import Router from 'express-promise-router';
import { changeRouter } from './changeRouter';
import { decommissionRouter } from './decommissionRouter';
import { resourceRouter } from './resourceRouter';
import type { FleetIndex } from '../fleet/FleetIndex';
import { fleetQueryRouter } from './fleetQueryRouter';
import { formView } from '../flows/create/formView';
import { createImportRouter } from '../kinds/registration/import/createImportRouter';
import type { RequestService } from '../flows/create/RequestService';
import { createOpenApiRouter } from './createOpenApiRouter';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { parseChoices } from './parseChoices';
import { parseCreateRequest } from './parseCreateRequest';
import type { Submissions } from '../flows/Submissions';

export type RouterOptions = AuthServices & {
  auditor: AuditorService;
  fleet: FleetIndex;
  requests: RequestService;
  submissions: Submissions;
};

export function createRouter(options: RouterOptions): express.Router {
  const { fleet, requests, submissions } = options;
  const router = Router();

  router.get('/form', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(formView(parseChoices(req).profile, caller, fleet));
  });

  router.post('/requests/plans', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(await requests.plan(parseCreateRequest(req.body), caller));
  });

  router.post('/requests', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const request = parseCreateRequest(req.body);
    const response = await submissions.create(request, caller);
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
