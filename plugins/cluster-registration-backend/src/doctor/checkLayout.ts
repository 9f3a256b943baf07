import {
  type DoctorCheck,
  checkFile,
  checkFilePath,
  filePathOf,
  passed,
  someNames,
  warning,
  sourceOf,
  withWildcards,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Examination } from './Examination';

/** For a path that labels or fields fill. A change leaves a file where it is, so the two can part. */
export function checkLayout({
  target: { config },
  registry,
  fleet,
  caller,
}: Examination): DoctorCheck[] {
  const { pathTemplate } = config;
  if (withWildcards(pathTemplate) === pathTemplate) {
    return [];
  }
  const misplaced = fleet.all().flatMap(entry => {
    const { ref, merged } = entry;
    if (
      ref.target !== config.id ||
      !merged ||
      checkFile(merged) ||
      !caller.maySee(config, entry)
    ) {
      return [];
    }
    const [profile, manifest] = [
      registry.profile(ref.profile),
      sourceOf(merged),
    ];
    const [unusable] = checkFilePath(pathTemplate, profile, manifest);
    if (unusable) {
      return `${merged.path} (no usable ${unusable.path})`;
    }
    const due = filePathOf(ref, pathTemplate, profile, manifest);
    return due === merged.path ? [] : `${merged.path} (would go to ${due})`;
  });
  const result = misplaced.length
    ? warning(
        `Not where ${pathTemplate} would put them: ${someNames(misplaced.sort())}.`,
        'The portal finds them where they are. Move one by hand only where that prunes nothing.',
      )
    : passed(
        `Each readable file that you may see is where ${pathTemplate} puts it.`,
      );
  return [{ id: 'git-layout', ...result }];
}
