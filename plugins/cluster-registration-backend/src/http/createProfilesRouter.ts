import {
  type ProfilesResponse,
  type ReferencesResponse,
  grantsFor,
  offeredValues,
  parseChoices,
  withoutSecrets,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { sortBy } from 'lodash';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { referable } from '../indexes/cluster/referable';
import type { ProfileLoader } from '../registry/profiles/ProfileLoader';
import type { Registry, Scope } from '../registry/Registry';
import { isReady } from '../status/isReady';

type Options = AuthServices & {
  registry: Registry;
  profileLoader: ProfileLoader;
};

function referencesView(
  { target: { config, cluster }, profile, caller }: Scope,
  namespace: string | undefined,
  registry: Registry,
): ReferencesResponse {
  const mayAsk = grantsFor(profile, caller.viewOf(config)).length > 0;
  return {
    items: (profile.references ?? []).map(reference => {
      const { resources, complete } = referable(reference, namespace, cluster);
      const offered = resources.filter(
        live =>
          (reference.shared && mayAsk && !live.metadata.namespace) ||
          caller.maySee(config, live),
      );
      const candidates = offered.map(live => {
        const other = registry.profile(reference.profile);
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
  const { registry, profileLoader } = options;
  const router = Router();

  router.get('/profiles', async (req, res) => {
    await identifyCaller(req, options);
    res.json({ items: profileLoader.list() } satisfies ProfilesResponse);
  });

  router.get('/references', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const choices = parseChoices(req.query);
    const scope = registry.scope(choices, caller);
    res.json(referencesView(scope, choices.namespace || undefined, registry));
  });

  return router;
}
