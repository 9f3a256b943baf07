import {
  parseChoices,
  parseResourcesQuery,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import type { Core } from '../coreDeps';
import { chainView } from '../status/chain/chainView';
import { queryFleet } from '../status/query/queryFleet';
import { historyView } from '../status/resource/historyView';
import { LongPolls } from '../status/resource/LongPolls';
import {
  type ResourceScope,
  resourceScope,
} from '../status/resource/resourceScope';
import { resourceView } from '../status/resource/resourceView';
import { viewerToken } from '../status/resource/viewerToken';
import type { Services } from '../status/Services';
import { RESOURCE_PATH, refInPath } from './refInPath';

const RESOURCE = `/resources${RESOURCE_PATH}`;

/** The routes that list the resources, and say how one is doing. */
export function resourceRouter(
  options: AuthServices & Services & Core<'lifecycle'>,
): express.Router {
  const scopeOf = async (req: express.Request): Promise<ResourceScope> => {
    const caller = await identifyCaller(req, options);
    return resourceScope(refInPath(req), caller, options);
  };
  const longPolls = new LongPolls(options.fleet);
  options.lifecycle.addShutdownHook(() => longPolls.stop());
  const router = Router();

  router.get('/resources', async (req, res) => {
    const caller = await identifyCaller(req, options);
    // Express's own parser makes objects of brackets and of long lists.
    const query = new URLSearchParams(req.url.replace(/^[^?]*/, ''));
    res.json(await queryFleet(parseResourcesQuery(query), caller, options));
  });

  router.get(`${RESOURCE}/history`, async (req, res) => {
    res.json(await historyView(await scopeOf(req), options));
  });

  router.get(RESOURCE, async (req, res) => {
    let caller = await identifyCaller(req, options);
    const ref = refInPath(req);
    const { after, refresh } = parseChoices(req.query);
    const read = (): object =>
      resourceView(resourceScope(ref, caller, options), options);
    if (refresh === 'true') {
      const { repository } = resourceScope(ref, caller, options).target;
      // The answer names Git as unreachable then.
      await repository.refresh().catch(() => undefined);
    }
    if (after) {
      await longPolls.hold(ref, after, read);
      if (longPolls.stopped) {
        // The client's next request would keep this server alive.
        res.set('connection', 'close');
      } else {
        // Groups and policy may have changed during the wait.
        caller = await identifyCaller(req, options);
      }
    }
    const answer = read();
    res.json({ ...answer, version: longPolls.versionOf(answer) });
  });

  router.get(`${RESOURCE}/chain`, async (req, res) => {
    res.json(await chainView(await scopeOf(req)));
  });

  router.post(`${RESOURCE}/token`, async (req, res) => {
    const answer = await viewerToken(await scopeOf(req), options);
    res.set('cache-control', 'no-store').json(answer);
  });

  return router;
}
