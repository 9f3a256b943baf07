import {
  type PlannedMode,
  formatFinding,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { Target } from '../../registry/Target';
import { readObstacles } from '../edits/readObstacles';

/** Notes on the step that has a pull request what keeps that from being merged. */
export async function withObstacles(
  mode: PlannedMode,
  target: Target,
): Promise<PlannedMode> {
  const steps = mode.steps.map(async step => {
    const obstacles = step.pullRequest
      ? await readObstacles(target, step.pullRequest.url)
      : [];
    return obstacles.length
      ? { ...step, note: obstacles.map(formatFinding).join(' ') }
      : step;
  });
  return { ...mode, steps: await Promise.all(steps) };
}
