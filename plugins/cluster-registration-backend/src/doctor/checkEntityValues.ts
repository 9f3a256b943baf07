import {
  type DoctorCheck,
  isPartOfAnother,
  passed,
  someOf,
  warning,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { inTurns } from '../inTurns';
import { fillEntityTemplates } from '../status/entities/fillEntityTemplates';
import type { Examination } from './Examination';

/** No check for a target without `entities`. */
export async function checkEntityValues({
  target: { config },
  caller,
  registry,
  fleet,
}: Examination): Promise<DoctorCheck[]> {
  if (config.entities.length === 0) {
    return [];
  }
  const namesByProblem = new Map<string, string[]>();
  await inTurns(fleet.all(), entry => {
    const { ref } = entry;
    if (
      ref.target !== config.id ||
      isPartOfAnother(entry) ||
      !caller.maySee(config, entry)
    ) {
      return;
    }
    const { leftOut } = fillEntityTemplates(entry, registry.resolve(ref));
    for (const problem of leftOut) {
      const names = namesByProblem.get(problem) ?? [];
      names.push(ref.name);
      namesByProblem.set(problem, names);
    }
  });
  const problems = Array.from(
    namesByProblem,
    ([problem, names]) => `${someOf(names)}: ${problem}`,
  );
  const result = problems.length
    ? warning(
        `Some values are left out. ${someOf(problems, ' ')}`,
        'Correct the template under the target’s entities, or have the owners correct their files.',
      )
    : passed('No value of a resource that you may see is left out as wrong.');
  return [{ id: 'entity-values', ...result }];
}
