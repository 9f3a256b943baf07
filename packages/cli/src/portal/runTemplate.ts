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

export type TaskResult =
  | { outcome: 'done'; output: JsonObject }
  | { outcome: 'refused'; message: string };

const REFUSALS = ['InputError', 'ConflictError', 'NotAllowedError'];

/** Runs a scaffolder template to its end. */
export async function runTemplate(
  portal: Portal,
  template: string,
  values: object,
): Promise<TaskResult> {
  const { id } = await portal.call<{ id: string }>(
    '/scaffolder/v2/tasks',
    answer => answer.id,
    {
      templateRef: `template:default/${template}`,
      values,
    },
  );
  const task = `/scaffolder/v2/tasks/${encodeURIComponent(id)}`;

  let after = '';
  const { type, body } = await portal.poll(
    async () => {
      const events = await portal.call<TaskEvent[]>(
        `${task}/events${after}`,
        Array.isArray,
      );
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
  if (body.error && REFUSALS.includes(body.error.name ?? '')) {
    return { outcome: 'refused', message: body.error.message };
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
  return { outcome: 'done', output: body.output };
}
