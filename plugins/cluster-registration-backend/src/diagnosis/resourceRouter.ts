import { InputError } from '@backstage/errors';
import {
  type ResourceRef,
  parseResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type express from 'express';
import Router from 'express-promise-router';
import type { FleetIndex } from '../fleet/FleetIndex';
import { type AuthServices, identifyCaller } from '../service/identifyCaller';
import { chainView } from './chain/chainView';
import { readableEntry, resourceView } from './resourceView';

const RESOURCE = '/resources/:target/:profile/:namespace/:name';

function refOf({ params }: express.Request): ResourceRef {
  const { target, profile, namespace, name } = params;
  const ref = parseResourceRef([target, profile, namespace, name].join('/'));
  if (!ref) {
    throw new InputError('That is not the name of a resource.');
  }
  return ref;
}

/** The routes that say how one resource is doing. */
export function resourceRouter(
  options: AuthServices & { fleet: FleetIndex },
): express.Router {
  const { fleet } = options;
  const router = Router();

  router.get(RESOURCE, async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(resourceView(refOf(req), caller, fleet));
  });

  router.get(`${RESOURCE}/chain`, async (req, res) => {
    const caller = await identifyCaller(req, options);
    const ref = refOf(req);
    const { live } = readableEntry(ref, caller, fleet) ?? {};
    res.json(await chainView(ref, live, fleet));
  });

  return router;
}
