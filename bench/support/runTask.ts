import { setTimeout as sleep } from 'node:timers/promises';
import type { Fleet } from './startFleet';

/** Runs a template to its end, as a form does. */
export async function runTask(
  { call }: Fleet,
  template: string,
  values: object,
): Promise<void> {
  const { id } = await call<{ id: string }>('/scaffolder/v2/tasks', {
    templateRef: `template:default/${template}`,
    values,
  });
  for (;;) {
    const { status } = await call<{ status: string }>(
      `/scaffolder/v2/tasks/${id}`,
    );
    if (status === 'completed') {
      return;
    }
    if (status === 'failed') {
      throw new Error(
        `The task failed: ${JSON.stringify(await call(`/scaffolder/v2/tasks/${id}/events`))}`,
      );
    }
    // Asking often costs CPU, which only the short task can spare.
    await sleep(template === 'empty' ? 5 : 250);
  }
}
