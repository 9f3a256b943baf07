import type { AuditorService } from '@backstage/backend-plugin-api';
import {
  type ImportRequest,
  secretMetadataIn,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { z } from 'zod';
import {
  type AuthServices,
  identifyCaller,
} from '../../../auth/identifyCaller';
import { audited } from '../../../flows/audited';
import { parseBody } from '../../../http/parseBody';
import type { Services } from '../../../status/Services';
import { ImportService } from './ImportService';

const MAX_NAMES = 200;

const textMap = z.record(z.string(), z.string()).default({});

const importRequest = z.strictObject({
  names: z
    .array(
      z
        .string()
        .regex(
          /^[a-z0-9][a-z0-9.-]{0,252}$/,
          'That is not the name of a resource',
        ),
    )
    .min(1, 'Name at least one cluster')
    .max(MAX_NAMES, `Import at most ${MAX_NAMES} clusters at a time`),
  owner: z.string().default(''),
  namespace: z.string().optional(),
  target: z.string().optional(),
  accept: z.array(z.string()).optional(),
  previewDigest: z.string().optional(),
  // Strict, so that a Secret's data is refused.
  secrets: z
    .array(
      z.strictObject({
        name: z.string(),
        namespace: z.string().optional(),
        labels: textMap,
        annotations: textMap,
      }),
    )
    .optional(),
});

function parseImportRequest(body: unknown): ImportRequest {
  const request = parseBody(importRequest, body);
  return {
    ...request,
    namespace: request.namespace || undefined,
    secrets: request.secrets?.flatMap(secretMetadataIn),
  };
}

export function createImportRouter(
  options: AuthServices & Services & { auditor: AuditorService },
): express.Router {
  const imports = new ImportService(options);
  const router = Router();

  router.get('/imports', async (req, res) => {
    res.json(await imports.list(await identifyCaller(req, options)));
  });

  router.post('/imports/plans', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(await imports.plan(parseImportRequest(req.body), caller));
  });

  router.post('/imports', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const request = parseImportRequest(req.body);
    const { names, owner, namespace, target, accept } = request;
    const response = await audited(
      {
        auditor: options.auditor,
        eventId: 'resource-import',
        caller,
        meta: { names, owner, namespace, target, accept },
      },
      () => imports.submit(request, caller),
    );
    res.status(response.result === 'created' ? 201 : 200).json(response);
  });

  return router;
}
