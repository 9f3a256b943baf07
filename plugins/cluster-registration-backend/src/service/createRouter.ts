import type { AuditorService } from '@backstage/backend-plugin-api';
import express from 'express';
import Router from 'express-promise-router';
import { changeRouter } from '../change/changeRouter';
import { decommissionRouter } from '../decommission/decommissionRouter';
import { resourceRouter } from '../diagnosis/resourceRouter';
import type { FleetIndex } from '../fleet/FleetIndex';
import { fleetQueryRouter } from '../fleet/query/fleetQueryRouter';
import { formView } from '../profiles/formView';
import { createImportRouter } from '../import/createImportRouter';
import type { RequestService } from '../requests/RequestService';
import { audited } from './audited';
import { type AuthServices, identifyCaller } from './identifyCaller';
import { parseCreateRequest } from './parseCreateRequest';

export type RouterOptions = AuthServices & {
  auditor: AuditorService;
  fleet: FleetIndex;
  requests: RequestService;
};

export function createRouter(options: RouterOptions): express.Router {
  const { auditor, fleet, requests } = options;
  const router = Router();
  router.use(express.json({ limit: '1mb' }));

  router.get('/form', async (req, res) => {
    res.json(
      formView(
        req.query.profile?.toString(),
        await identifyCaller(req, options),
        fleet,
      ),
    );
  });

  router.post('/requests/plans', async (req, res) => {
    res.json(
      await requests.plan(
        parseCreateRequest(req.body),
        await identifyCaller(req, options),
      ),
    );
  });

  router.post('/requests', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const request = parseCreateRequest(req.body);
    const { name, namespace, owner, profile, target } = request;
    const meta = { name, namespace, owner, profile, target };
    const response = await audited(
      { auditor, eventId: 'resource-create', request: req, caller, meta },
      () => requests.submit(request, caller),
    );
    res.status(response.result === 'created' ? 201 : 200).json(response);
  });

  router.use('/changes', changeRouter(options));
  router.use('/decommissions', decommissionRouter(options));
  router.use(fleetQueryRouter(options));
  router.use(createImportRouter(options));
  router.use(resourceRouter(options));

  return router;
}
