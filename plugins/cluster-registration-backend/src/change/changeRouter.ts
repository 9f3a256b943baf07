import type { AuditorService } from '@backstage/backend-plugin-api';
import { NotFoundError } from '@backstage/errors';
import {
  type ChangePlan,
  type ChangeSubjectResponse,
  fieldsOfPatch,
  formatPath,
  formatResourceRef,
  unifiedDiff,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import type { FleetIndex } from '../fleet/FleetIndex';
import { visibleRelated } from '../profiles/visibleRelated';
import { refusal } from '../requests/refusal';
import { audited } from '../service/audited';
import { type AuthServices, identifyCaller } from '../service/identifyCaller';
import { RESOURCE_PATH, refInPath } from '../service/parseRef';
import { findSubject } from './findSubject';
import { parseChangeRequest } from './parseChangeRequest';
import { planChanges } from './planChanges';
import { submitChange } from './submitChange';

export function changeRouter(
  options: AuthServices & { auditor: AuditorService; fleet: FleetIndex },
): express.Router {
  const { auditor, fleet } = options;
  const router = Router();

  router.get(RESOURCE_PATH, async (req, res) => {
    const caller = await identifyCaller(req, options);
    const ref = refInPath(req);
    const { config, repository } = fleet.target(ref.target);
    await repository.refresh();
    const found = findSubject(ref, caller, fleet);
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
    const { batches, ...plan } = await planChanges(
      parseChangeRequest(req.body),
      caller,
      fleet,
    );
    const diffs = batches.flatMap(({ target, files }) =>
      files
        .filter(file => !file.holdsSecret)
        .map(({ path, before, content }) => ({
          target: target.config.id,
          path,
          diff: unifiedDiff(path, before, content),
        })),
    );
    res.json({ ...plan, diffs } satisfies ChangePlan);
  });

  router.post('/', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const change = parseChangeRequest(req.body);
    const { refs, filter, patch, confirm } = change;
    const meta = {
      resources: refs?.map(formatResourceRef),
      filter,
      fields: fieldsOfPatch(patch).map(({ segments }) => formatPath(segments)),
      confirm,
    };
    const response = await audited(
      { auditor, eventId: 'resource-change', request: req, caller, meta },
      () => submitChange(change, caller, fleet),
    );
    res.status(response.result === 'created' ? 201 : 200).json(response);
  });

  return router;
}
