import type { AuditorService } from '@backstage/backend-plugin-api';
import type { DecommissionPlan } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { z } from 'zod';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { audited } from '../flows/audited';
import { modeDigest } from '../flows/decommission/modeDigest';
import { survey } from '../flows/decommission/survey';
import { takeStep } from '../flows/decommission/takeStep';
import { withObstacles } from '../flows/decommission/withObstacles';
import type { Services } from '../status/Services';
import { parseBody } from './parseBody';
import { RESOURCE_PATH, parseRef, refInPath } from './parseRef';

const decommissionRequest = z.strictObject({
  resource: z.string(),
  mode: z.string().optional(),
  confirm: z.string().default(''),
  previewDigest: z.string().optional(),
  dryRun: z.boolean().optional(),
});

export function decommissionRouter(
  options: AuthServices & Services & { auditor: AuditorService },
): express.Router {
  const { auditor } = options;
  const router = Router();

  router.get(RESOURCE_PATH, async (req, res) => {
    const caller = await identifyCaller(req, options);
    const { plan, target } = await survey(refInPath(req), caller, options);
    const { ref, noun, mode } = plan;
    const modes = await Promise.all(
      plan.modes.map(each =>
        withObstacles({ ...each, previewDigest: modeDigest(each) }, target),
      ),
    );
    res.json({ ref, noun, modes, mode } satisfies DecommissionPlan);
  });

  router.post('/', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const request = parseBody(decommissionRequest, req.body);
    const { resource, mode, dryRun } = request;
    const response = await audited(
      {
        auditor,
        eventId: 'resource-decommission',
        caller,
        meta: { resource, mode, dryRun },
      },
      () => takeStep(parseRef(resource), request, caller, options),
    );
    res
      .status(response.result === 'created' && !dryRun ? 201 : 200)
      .json(response);
  });

  return router;
}
