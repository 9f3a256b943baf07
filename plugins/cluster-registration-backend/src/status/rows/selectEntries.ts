import type {
  FleetEntry,
  FleetFilter,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import type { FleetIndex } from '../../fleet/FleetIndex';
import { conditionsOf } from './conditionsOf';
import type { Row } from './toRow';

/** Everything that is counted or listed starts from these, so that nothing else can show. */
export async function readableRows(
  caller: Caller,
  fleet: FleetIndex,
): Promise<Row[]> {
  const verdicts = new Map<string, boolean>();
  return (await fleet.rows.all()).filter(
    ({ audience, entry: { ref }, owner }) => {
      let verdict = verdicts.get(audience);
      if (verdict === undefined) {
        verdict = caller.mayRead(
          fleet.target(ref.target).config,
          ref.namespace,
          { owner },
        );
        verdicts.set(audience, verdict);
      }
      return verdict;
    },
  );
}

/** The entries that match and that the caller may read, in the order of their names. */
export async function selectEntries(
  filter: FleetFilter,
  caller: Caller,
  fleet: FleetIndex,
): Promise<FleetEntry[]> {
  const conditions = conditionsOf(filter);
  return (await readableRows(caller, fleet))
    .filter(row => conditions.every(({ holds }) => holds(row)))
    .map(({ entry }) => entry);
}
