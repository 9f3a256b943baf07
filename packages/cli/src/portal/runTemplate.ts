import type { JsonObject } from '@backstage/types';
import { CliError, EXIT } from '../CliError';
import type { Portal } from './Portal';

type TaskEvent = {
  id: number;
  type: 'log' | 'completion' | 'cancelled' | 'recovered';
  body: {
    message?: string;
    output?: JsonObject;
    error?: { name?: string; message: string };
  };
};

/** Runs a scaffolder template to its end, and returns its output. */
export async function runTemplate(
  portal: Portal,
  template: string,
  values: object,
): Promise<JsonObject> {
  const { id } = await portal.call<{ id: string }>('/scaffolder/v2/tasks', {
    templateRef: `template:default/${template}`,
    values,
  });
  const task = `/scaffolder/v2/tasks/${encodeURIComponent(id)}`;

  let after = '';
  const { type, body } = await portal.poll(
    async () => {
      const events = await portal.call<TaskEvent[]>(`${task}/events${after}`);
      after = events.length ? `?after=${events[events.length - 1].id}` : after;
      return events.find(
        event => event.type === 'completion' || event.type === 'cancelled',
      );
    },
    () =>
      `The task ${id} has not finished, and may still open its pull request.`,
  );
  if (type === 'cancelled') {
    throw new CliError(EXIT.failed, `The task ${id} was cancelled.`);
  }
  if (body.error || !body.output) {
    throw new CliError(
      body.error?.name === 'ServiceUnavailableError'
        ? EXIT.unreachable
        : EXIT.failed,
      body.error?.message ??
        `The task ${id} ended without a result: ${body.message}`,
    );
  }
  return body.output;
}
