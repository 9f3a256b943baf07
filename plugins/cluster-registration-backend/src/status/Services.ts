import type { FleetIndex } from '../fleet/FleetIndex';
import type { Registry } from '../registry/Registry';
import type { Target } from '../registry/Target';
import type { ArgoCdStatuses } from './argoCd/ArgoCdStatuses';
import type { ClaimIndex } from './claims/ClaimIndex';
import type { Diagnoses } from './diagnosis/Diagnoses';
import type { Entities } from './entities/Entities';
import type { ResourceHistory } from './history/ResourceHistory';
import type { FleetRows } from './rows/FleetRows';
import type { Viewers } from './viewer/Viewers';

type AllServices = {
  registry: Registry;
  fleet: FleetIndex;
  claims: ClaimIndex;
  argoCd: ArgoCdStatuses;
  diagnoses: Diagnoses;
  entities: Entities;
  rows: FleetRows;
  historyOf(target: Target): ResourceHistory;
  viewersOf(target: Target): Viewers;
};

/** The registry, the fleet and the status services. A consumer names those that it uses. */
export type Services<Used extends keyof AllServices = keyof AllServices> = Pick<
  AllServices,
  Used
>;
