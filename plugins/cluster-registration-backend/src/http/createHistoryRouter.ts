import { NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import type express from 'express';
import Router from 'express-promise-router';
import { readableEntry } from '../status/diagnosis/resourceView';
import type { FleetIndex } from '../fleet/FleetIndex';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import { RESOURCE_PATH, refInPath } from './parseRef';

export function createHistoryRouter(
  options: AuthServices & { fleet: FleetIndex },
): express.Router {
  const { fleet } = options;
  return Router().get(
    `/resources${RESOURCE_PATH}/history`,
    async (req, res) => {
      const caller = await identifyCaller(req, options);
      const ref = refInPath(req);
      const { config, repository } = fleet.target(ref.target);
      const { noun } = fleet.profile(ref.profile);
      const entry = readableEntry(ref, caller, fleet);
      if (!entry?.merged && repository.stateOf(ref.profile) !== 'current') {
        throw new ServiceUnavailableError(
          `${config.repository} cannot be read, so the history is unknown. Try again later.`,
        );
      }
      if (!entry) {
        throw new NotFoundError(`There is no ${noun} ${ref.name}.`);
      }
      res.json(await repository.history.of(entry, fleet.profile(ref.profile)));
    },
  );
}
