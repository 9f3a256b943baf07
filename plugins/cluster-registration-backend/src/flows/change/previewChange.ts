import {
  type ChangePlan,
  unifiedDiff,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Caller } from '../../auth/Caller';
import type { Services } from '../../status/Services';
import type { Change } from './parseChangeRequest';
import { planChanges } from './planChanges';

/** What a change would do, with the diff of each file that holds no secret. */
export async function previewChange(
  change: Change,
  caller: Caller,
  services: Services<'registry' | 'fleet' | 'rows' | 'claims' | 'diagnoses'>,
): Promise<ChangePlan> {
  const { batches, ...plan } = await planChanges(change, caller, services);
  const diffs = batches.flatMap(({ target, files }) =>
    files
      .filter(file => !file.holdsSecret)
      .map(({ path, before, content }) => ({
        target: target.config.id,
        path,
        diff: unifiedDiff(path, before, content),
      })),
  );
  return { ...plan, diffs };
}
