import {
  InputError,
  NotAllowedError,
  NotFoundError,
  ServiceUnavailableError,
} from '@backstage/errors';
import { parseResourceRef } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type express from 'express';
import Router from 'express-promise-router';
import { ownerOf } from '../fleet/describeEntry';
import type { FleetIndex } from '../fleet/FleetIndex';
import { type AuthServices, identifyCaller } from '../service/identifyCaller';

export function createHistoryRouter(
  options: AuthServices & { fleet: FleetIndex },
): express.Router {
  const { fleet } = options;
  return Router().get(
    '/resources/:target/:profile/:namespace/:name/history',
    async (req, res) => {
      const caller = await identifyCaller(req, options);
      const { target, profile, namespace, name } = req.params;
      const ref = parseResourceRef(
        [target, profile, namespace, name].join('/'),
      );
      if (!ref) {
        throw new InputError('That is not the name of a resource.');
      }
      const { config, repository } = fleet.target(ref.target);
      const { noun } = fleet.profile(ref.profile);
      const entry = fleet.get(ref);
      if (
        !caller.mayRead(
          config,
          ref.namespace,
          entry && { owner: ownerOf(entry) },
        )
      ) {
        throw new NotAllowedError(
          `${caller.name} may not read the ${noun} ${name}. ${config.help ?? ''}`.trim(),
        );
      }
      if (!entry?.merged && repository.stateOf(ref.profile) !== 'current') {
        throw new ServiceUnavailableError(
          `${config.repository} cannot be read, so the history is unknown. Try again later.`,
        );
      }
      if (!entry) {
        throw new NotFoundError(`There is no ${noun} ${name}.`);
      }
      res.json(await repository.history.of(entry, fleet.profile(ref.profile)));
    },
  );
}
