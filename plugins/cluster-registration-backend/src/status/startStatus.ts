import type {
  LifecycleService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { memoize } from 'lodash';
import type { FleetIndex } from '../fleet/FleetIndex';
import type { Registry } from '../registry/Registry';
import type { Target } from '../registry/Target';
import { ClaimIndex } from './claims/ClaimIndex';
import { followCompetingKinds } from './claims/followCompetingKinds';
import { Diagnoses } from './diagnosis/Diagnoses';
import { touchReferrers } from './diagnosis/touchReferrers';
import { type CatalogAccess, Entities } from './entities/Entities';
import { ResourceHistory } from './history/ResourceHistory';
import { FleetRows } from './rows/FleetRows';
import type { Services } from './Services';

/** Starts the services that subscribe to the fleet and say how its resources are doing. */
export function startStatus(
  registry: Registry,
  fleet: FleetIndex,
  options: CatalogAccess & {
    lifecycle: LifecycleService;
    logger: LoggerService;
  },
): Services {
  const { lifecycle, logger } = options;
  const claims = new ClaimIndex(registry, fleet, logger);
  const diagnoses = new Diagnoses(registry, fleet, claims, logger);
  const entities = new Entities(registry, fleet, options);
  const rows = new FleetRows(registry, fleet, diagnoses, logger);
  const historyOf = memoize(
    ({ repository }: Target) => new ResourceHistory(repository),
  );
  lifecycle.addShutdownHook(entities.start());
  lifecycle.addShutdownHook(followCompetingKinds(registry, claims, logger));
  lifecycle.addShutdownHook(diagnoses.start());
  touchReferrers(registry, fleet);
  return { registry, fleet, claims, diagnoses, entities, rows, historyOf };
}
