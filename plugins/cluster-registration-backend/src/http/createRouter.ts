import {
  parseChoices,
  parseCreateRequest,
  parseDecommissionRequest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import type { Caller } from '../auth/Caller';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import type { Core } from '../coreDeps';
import { ChangeFlow } from '../flows/change/ChangeFlow';
import { changeSubjectView } from '../flows/change/changeSubjectView';
import { parseChange } from '../flows/change/parseChange';
import { CreateFlow } from '../flows/create/CreateFlow';
import { formView } from '../flows/create/formView';
import { DecommissionFlow } from '../flows/decommission/DecommissionFlow';
import type { RunFlow } from '../flows/runFlow';
import type { Freshness } from '../indexes/repository/RepositoryIndex';
import type { Services } from '../status/Services';
import { createOpenApiRouter } from './createOpenApiRouter';
import { RESOURCE_PATH, refInPath } from './refInPath';
import { resourceRouter } from './resourceRouter';

type Handler<T> = (req: express.Request, caller: Caller) => T | Promise<T>;

function freshnessIn(req: express.Request): Freshness {
  return { refresh: parseChoices(req.query).refresh !== 'false' };
}

export function createRouter(
  options: AuthServices & Services & Core<'lifecycle'> & { runFlow: RunFlow },
): express.Router {
  const { registry, runFlow } = options;
  const create = new CreateFlow(options);
  const change = new ChangeFlow(options);
  const decommission = new DecommissionFlow(options);

  const read =
    (handle: Handler<object>): express.RequestHandler =>
    async (req, res) => {
      res.json(await handle(req, await identifyCaller(req, options)));
    };
  const write =
    (handle: Handler<{ result: string }>): express.RequestHandler =>
    async (req, res) => {
      const answer = await handle(req, await identifyCaller(req, options));
      const opened = answer.result === 'created' && !req.body.dryRun;
      res.status(opened ? 201 : 200).json(answer);
    };

  return Router()
    .get(
      '/form',
      read((req, caller) =>
        formView(parseChoices(req.query).profile, caller, registry),
      ),
    )
    .post(
      '/requests/plans',
      read((req, caller) =>
        create.preview(parseCreateRequest(req.body), caller),
      ),
    )
    .post(
      '/requests',
      write((req, caller) =>
        runFlow(create, parseCreateRequest(req.body), caller),
      ),
    )
    .get(
      `/changes${RESOURCE_PATH}`,
      read((req, caller) => changeSubjectView(refInPath(req), caller, options)),
    )
    .post(
      '/changes/plans',
      read((req, caller) =>
        change.preview(
          { ...parseChange(req.body), ...freshnessIn(req) },
          caller,
        ),
      ),
    )
    .post(
      '/changes',
      write((req, caller) => runFlow(change, parseChange(req.body), caller)),
    )
    .get(
      `/decommissions${RESOURCE_PATH}`,
      read((req, caller) =>
        decommission.preview(refInPath(req), caller, freshnessIn(req)),
      ),
    )
    .post(
      '/decommissions',
      write((req, caller) =>
        runFlow(decommission, parseDecommissionRequest(req.body), caller),
      ),
    )
    .use(resourceRouter(options), createOpenApiRouter());
}
