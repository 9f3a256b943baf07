import type {
  HttpAuthService,
  UserInfoService,
} from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { parseResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import express from 'express';
import Router from 'express-promise-router';
import type { FleetIndex } from '../fleet/FleetIndex';
import type { RequestService } from '../requests/RequestService';
import { fleetView, formView, resourceView } from './fleetViews';
import { parseCreateRequest } from './parseCreateRequest';
import { identify } from './requester';

export type RouterOptions = {
  fleet: FleetIndex;
  requests: RequestService;
  httpAuth: HttpAuthService;
  userInfo: UserInfoService;
};

export function createRouter(options: RouterOptions): express.Router {
  const { fleet, requests } = options;
  const router = Router();
  router.use(express.json({ limit: '1mb' }));

  router.get('/form', async (req, res) => {
    const profile = req.query.profile?.toString();
    res.json(formView(profile, await identify(req, options), fleet));
  });

  router.post('/plans', async (req, res) => {
    res.json(
      await requests.plan(
        parseCreateRequest(req.body),
        await identify(req, options),
      ),
    );
  });

  router.post('/requests', async (req, res) => {
    const response = await requests.submit(
      parseCreateRequest(req.body),
      await identify(req, options),
    );
    res.status(response.result === 'created' ? 201 : 200).json(response);
  });

  router.get('/fleet', (_req, res) => {
    res.json(fleetView(fleet));
  });

  router.get('/resources/:target/:profile/:namespace/:name', (req, res) => {
    const { target, profile, namespace, name } = req.params;
    const ref = parseResourceRef([target, profile, namespace, name].join('/'));
    if (!ref) {
      throw new InputError('That is not the name of a resource.');
    }
    res.json(resourceView(ref, fleet));
  });

  return router;
}
