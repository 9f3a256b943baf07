import {
  type FleetEntry,
  despiteUnknown,
  formatErrors,
  validateManifest,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { differenceBy, isEqual } from 'lodash';
import { creationBranchName, isBranchOf } from '../../git/branchNames';
import type {
  FileContent,
  FoundManifest,
} from '../../indexes/repository/files/manifestsIn';
import type { Proposed } from '../../indexes/repository/readProposals';
import type { TargetProfile } from '../../registry/Registry';
import { rejectionOf } from '../../status/diagnosis/rejectionOf';
import type { Services } from '../../status/Services';

/** The errors that two edits have together, and that the base branch does not have already. */
function newErrors(
  result: FoundManifest,
  { ref, merged, live }: FleetEntry,
  { target, profile: served }: TargetProfile,
): string {
  const profile = served.byTarget?.[ref.target] ?? served;
  const related = target.cluster.related(profile.id);
  const [after, before] = [result, merged].map(file =>
    file && !file.transformed?.opaque
      ? despiteUnknown(file.manifest, file.transformed?.unknown ?? [], each =>
          validateManifest(each, profile, {
            related,
            previous: live ?? 'none',
          }),
        )
      : [],
  );
  return formatErrors(
    differenceBy(
      after,
      before,
      ({ severity, code, path }) => `${severity} ${code} ${path}`,
    ),
  );
}

/**
 * The harm that merging would do to one resource, though Git sees no conflict.
 *
 * @param trial - its file after the merge, if the base branch has changed that too
 */
export function hazardOf(
  { ref, proposal }: Proposed,
  trial: FileContent | undefined,
  { registry, fleet }: Services<'registry' | 'fleet'>,
): string | undefined {
  const entry = fleet.get(ref);
  // A fault that is there already has a diagnosis of its own.
  if (!entry || proposal.fault || entry.merged?.fault) {
    return undefined;
  }
  const served = registry.resolve(ref);
  const { target, profile } = served;
  if (
    isBranchOf(
      target.config,
      creationBranchName(ref, profile),
      proposal.branch,
    ) &&
    fleet
      .claimants(ref)
      .some(
        ({ merged, ref: holder }) =>
          merged &&
          (holder.target !== ref.target || merged.path !== proposal.path),
      )
  ) {
    return 'Another file in Git has taken its name since.';
  }
  if (trial) {
    const result = trial.manifests.find(each => isEqual(each.ref, ref));
    const fault = result?.fault ?? trial.fault;
    if (fault) {
      return `Together with a later merge, it gives a file that cannot be read. ${result?.fault?.message ?? ''}`.trim();
    }
    const errors = result && newErrors(result, entry, served);
    return errors
      ? `Together with a later merge, it gives a file that is refused. ${errors}`
      : undefined;
  }
  const rejection =
    !rejectionOf(entry, served) &&
    rejectionOf({ ...entry, merged: proposal }, served);
  return rejection
    ? `The cluster would refuse its file. ${rejection}`
    : undefined;
}
