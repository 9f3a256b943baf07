import {
  type ChangeSubject,
  type DraftContext,
  type Finding,
  type FleetEntry,
  type MergedFile,
  type ResourceRef,
  checkFile,
  errorAt,
  formatResourceRef,
  isPartOfAnother,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { ownerOf } from '../../auth/ownerOf';
import { ownersOf } from '../../auth/access';
import type { FleetIndex } from '../../fleet/FleetIndex';
import type { Scope } from '../../registry/Registry';

export type Found = {
  entry: FleetEntry;
  file: MergedFile;
  /** Git's id for the file's content. */
  blob: string | undefined;
  subject: ChangeSubject;
  context: DraftContext;
  /** Why the caller may only look. */
  denial?: Finding;
};

function refuse(
  code: string,
  message: string,
  hint?: string,
): { problem: Finding } {
  return { problem: errorAt('', code, message, hint) };
}

/** A resource that the caller may read, as the index has it, or why there is none. */
export function findSubject(
  ref: ResourceRef,
  { target: { config, cluster, repository }, profile: served, caller }: Scope,
  fleet: FleetIndex,
): Found | { problem: Finding } {
  const profile = served.byTarget?.[config.id] ?? served;
  const { namespace } = ref;
  const entry = fleet.get(ref);
  const owner = entry && ownerOf(entry);
  if (!entry || !caller.maySee(config, entry)) {
    return refuse(
      'not-found',
      `There is no ${formatResourceRef(ref)} that you may see.`,
    );
  }
  const { merged: file, proposals, live } = entry;
  if (isPartOfAnother(entry)) {
    return refuse(
      'not-in-git',
      'A controller made it as a part of another resource.',
      'Change that one.',
    );
  }
  if (!file) {
    return proposals.length
      ? refuse(
          'not-merged',
          `It is only proposed, in ${proposals[0].url}.`,
          'Merge that first, or request it again with other values.',
        )
      : refuse(
          'not-in-git',
          `It runs without a file in ${config.repository}.`,
          'Change it where it was made.',
        );
  }
  const problem = checkFile(file);
  if (problem) {
    return { problem };
  }
  const known = cluster.served(profile.id).state === 'current';
  const denied = refuse(
    'not-allowed',
    `You may not change this ${profile.noun}.`,
    `Ask ${owner ? `its owner, ${owner}` : 'the platform team'}.`,
  );
  return {
    denial: caller.may('change', config, entry) ? undefined : denied.problem,
    entry,
    file,
    blob: repository.base.blobOf(file.path),
    subject: {
      ref,
      manifest: file.manifest,
      live: known ? (live ?? 'absent') : 'unknown',
      owners: ownersOf(config, namespace).filter(
        each => profile.groups?.includes(each) ?? true,
      ),
    },
    context: {
      profile,
      target: caller.viewOf(config, 'change'),
      related: cluster.related(profile.id),
    },
  };
}
