import type { SchedulerService } from '@backstage/backend-plugin-api';

/** Repeats a task on every replica, as each keeps an index of its own. */
export function runLocally(
  scheduler: SchedulerService,
  id: string,
  milliseconds: number,
  fn: () => Promise<void>,
): Promise<void> {
  return scheduler.scheduleTask({
    id,
    scope: 'local',
    frequency: { milliseconds },
    timeout: { minutes: 10 },
    fn,
  });
}
