import type { GroupResource } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { memoize } from 'lodash';
import type { Core } from '../coreDeps';
import type { FleetIndex } from '../fleet/FleetIndex';
import type { Registry } from '../registry/Registry';
import { ArgoCdStatuses } from './argoCd/ArgoCdStatuses';
import { ClaimIndex } from './claims/ClaimIndex';
import { followCompetingKinds } from './claims/followCompetingKinds';
import { Diagnoses } from './diagnosis/Diagnoses';
import { touchReferrers } from './diagnosis/touchReferrers';
import { Entities } from './entities/Entities';
import { ResourceHistory } from './history/ResourceHistory';
import { FleetRows } from './rows/FleetRows';
import type { Services } from './Services';
import { Viewers } from './viewer/Viewers';

/**
 * Starts the services that subscribe to the fleet and say how its resources are doing.
 *
 * @param guardedParts - the composed kinds that a card's token must not read
 */
export function startStatus(
  registry: Registry,
  fleet: FleetIndex,
  guardedParts: GroupResource[],
  options: Core<'auth' | 'catalog' | 'lifecycle' | 'logger'>,
): Services {
  const { lifecycle, logger } = options;
  const claims = new ClaimIndex(registry, fleet, logger);
  const argoCd = new ArgoCdStatuses(registry, fleet);
  const diagnoses = new Diagnoses(registry, fleet, claims, argoCd, logger);
  const entities = new Entities(registry, fleet, options);
  const rows = new FleetRows(registry, fleet, diagnoses, logger);
  lifecycle.addShutdownHook(entities.start());
  lifecycle.addShutdownHook(followCompetingKinds(registry, claims, logger));
  lifecycle.addShutdownHook(diagnoses.start());
  touchReferrers(registry, fleet);
  return {
    registry,
    fleet,
    claims,
    argoCd,
    diagnoses,
    entities,
    rows,
    historyOf: memoize(({ repository }) => new ResourceHistory(repository)),
    viewersOf: target => new Viewers(target, registry, guardedParts),
  };
}
