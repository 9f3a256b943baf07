import {
  type DoctorCheck,
  type DoctorResult,
  failed,
  formatPlace,
  formatPlaces,
  notRun,
  passed,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { sortBy } from 'lodash';
import { reasonOf } from '../reasonOf';
import type { FaultyFile } from '../indexes/repository/BaseBranch';
import { faultFor } from '../status/query/unreadableFilesOf';
import { checkLayout } from './checkLayout';
import type { Examination } from './Examination';

/** @param cause - nothing for another team's file, as it may quote from it */
function checkFaultyFile(
  file: FaultyFile,
  cause: string | undefined,
  isHeld: boolean,
): DoctorResult {
  const { path, fault, manifests, opaque } = file;
  const message = `${formatPlace({ path, line: fault.line })} cannot be read.${cause ? ` ${cause}` : ''}`;
  // The GitOps tool may well read what the portal does not.
  return opaque && manifests.length === 0 && !isHeld
    ? warning(
        message,
        'If it holds no manifest of a served kind, move it out of the folder.',
      )
    : failed(
        message,
        'Mend or remove it. One such file can stop the sync of its whole folder.',
      );
}

/** One check for each file that cannot be read, and for each resource that Git has twice. */
export async function checkFiles(
  examination: Examination,
): Promise<DoctorCheck[]> {
  const { target, caller, registry, fleet } = examination;
  const { config, repository } = target;
  const ids = ['git-files', 'git-duplicates'] as const;
  try {
    await repository.refresh();
  } catch (error) {
    const result = notRun(reasonOf(error), 'Mend that first.');
    return ids.map(id => ({ id, ...result }));
  }
  const entries = fleet.all().filter(({ ref }) => ref.target === config.id);
  const held = new Set(entries.map(({ merged }) => merged?.path));
  const files = sortBy([...repository.base.unreadable.values()], 'path').map(
    file => ({
      id: ids[0],
      subject: file.path,
      ...checkFaultyFile(
        file,
        faultFor(file, target, caller, fleet)?.message,
        held.has(file.path),
      ),
    }),
  );
  const duplicates = entries.flatMap(({ ref, merged }) => {
    const { noun } = registry.profile(ref.profile);
    const name = [ref.namespace, ref.name].filter(Boolean).join('/');
    return merged?.duplicates
      ? {
          id: ids[1],
          subject: `${merged.manifest.kind} ${name}`,
          ...failed(
            `Git defines the ${noun} ${name} more than once, in ${formatPlaces(merged.duplicates)}.`,
            'Remove all but one.',
          ),
        }
      : [];
  });
  const allRead = passed(
    `No manifest or kustomization in ${config.folder || 'the repository'} is unreadable.`,
  );
  const allUnique = passed('No resource is defined twice.');
  return [
    ...(files.length ? files : [{ id: ids[0], ...allRead }]),
    ...(duplicates.length ? duplicates : [{ id: ids[1], ...allUnique }]),
    ...checkLayout(examination),
  ];
}
