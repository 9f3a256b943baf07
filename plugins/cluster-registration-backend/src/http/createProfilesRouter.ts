import {
  type LiveResource,
  OWNER_ANNOTATION,
  type ProfilesResponse,
  type ReferencesResponse,
  grantsFor,
  normalizeOwner,
  offeredValues,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { sortBy } from 'lodash';
import type { FleetIndex } from '../fleet/FleetIndex';
import type { Caller } from '../auth/Caller';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { type Choices, parseChoices } from './parseChoices';
import type { ProfileRegistry } from '../registry/ProfileRegistry';
import { referable } from '../flows/checks/referable';
import { isReady } from '../status/diagnosis/waitsFor';

type Options = AuthServices & { fleet: FleetIndex; profiles: ProfileRegistry };

function referencesView(
  query: Choices,
  caller: Caller,
  fleet: FleetIndex,
): ReferencesResponse {
  const { config, cluster } = fleet.target(query.target);
  const profile = fleet.profile(query.profile);
  const namespace = query.namespace || undefined;
  const mayAsk = grantsFor(profile, caller.viewOf(config)).length > 0;
  const mayRead = ({ metadata }: LiveResource): boolean =>
    caller.mayRead(config, metadata.namespace, {
      owner: normalizeOwner(metadata.annotations?.[OWNER_ANNOTATION] ?? ''),
    });
  return {
    items: (profile.references ?? []).map(reference => {
      const { resources, complete } = referable(reference, namespace, cluster);
      const offered = resources.filter(
        live =>
          (reference.shared && mayAsk && !live.metadata.namespace) ||
          mayRead(live),
      );
      const candidates = offered.map(live => {
        const other = fleet.profile(reference.profile);
        return {
          name: live.metadata.name,
          values: offeredValues(withoutSecrets(live, other), reference),
          ready: isReady(live, other),
        };
      });
      return { candidates: sortBy(candidates, 'name'), complete };
    }),
  };
}

export function createProfilesRouter(options: Options): express.Router {
  const { fleet, profiles } = options;
  const router = Router();

  router.get('/profiles', async (req, res) => {
    await identifyCaller(req, options);
    res.json({ items: profiles.list() } satisfies ProfilesResponse);
  });

  router.get('/references', async (req, res) => {
    const caller = await identifyCaller(req, options);
    res.json(referencesView(parseChoices(req), caller, fleet));
  });

  return router;
}
