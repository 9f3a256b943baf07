import { NotFoundError } from '@backstage/errors';
import {
  type ChangeSubjectResponse,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { visibleRelated } from '../auth/visibleRelated';
import { ChangeFlow } from '../flows/change/ChangeFlow';
import { findSubject } from '../flows/change/findSubject';
import { parseChange } from '../flows/change/parseChange';
import { refusal } from '../flows/refusal';
import type { RunFlow } from '../flows/runFlow';
import type { Services } from '../status/Services';
import { RESOURCE_PATH, refInPath } from './parseRef';

export function changeRouter(
  options: AuthServices & Services & { runFlow: RunFlow },
): express.Router {
  const { registry, fleet, runFlow } = options;
  const flow = new ChangeFlow(options);
  const router = Router();

  router.get(RESOURCE_PATH, async (req, res) => {
    const caller = await identifyCaller(req, options);
    const ref = refInPath(req);
    const { config, repository } = registry.target(ref.target);
    await repository.refresh();
    const found = findSubject(ref, registry.scope(ref, caller), fleet);
    if ('problem' in found) {
      throw found.problem.code === 'not-found'
        ? new NotFoundError(found.problem.message)
        : refusal([found.problem]);
    }
    const { subject, file, context, denial } = found;
    if (denial) {
      throw refusal([denial]);
    }
    const { manifest, live } = subject;
    res.json({
      subject: {
        ...subject,
        manifest: withoutSecrets(manifest, context.profile),
        live:
          typeof live === 'object'
            ? withoutSecrets(live, context.profile)
            : live,
      },
      file: { path: file.path, url: file.url },
      target: context.target,
      related: visibleRelated(context.related, config, context.target.grants),
    } satisfies ChangeSubjectResponse);
  });

  router.post('/plans', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(await flow.preview(parseChange(req.body), caller));
  });

  router.post('/', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const change = parseChange(req.body);
    const response = await runFlow(flow, change, caller);
    res.status(response.result === 'created' ? 201 : 200).json(response);
  });

  return router;
}
