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

const ASK_AGAIN =
  'It is safe to run this again: a second run finds the first one’s pull request.';
// Longer than the scaffolder takes to recover a task, where that is switched on.
const STALLED_MS = 60_000;

/**
 * A running task has a heartbeat each second. If its backend dies, the scaffolder
 * by default leaves it `processing` for a day. The check says whether it stands still.
 */
function heartbeatCheck(portal: Portal, task: string): () => Promise<boolean> {
  let last: { beat?: string; seenAt: number } | undefined;
  return async () => {
    const { status, lastHeartbeatAt: beat } = await portal.call<{
      status: string;
      lastHeartbeatAt?: string;
    }>(task, answer => answer.status);
    if (status !== 'processing' || !last || beat !== last.beat) {
      last = { beat, seenAt: Date.now() };
    }
    return Date.now() - last.seenAt >= STALLED_MS;
  };
}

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

  const hasStalled = heartbeatCheck(portal, task);

  let after = '';
  const end = await portal.poll(
    async () => {
      const events = await portal.call<TaskEvent[]>(
        `${task}/events${after}`,
        Array.isArray,
      );
      if (events.length === 0) {
        return (await hasStalled()) ? 'stalled' : undefined;
      }
      after = `?after=${events[events.length - 1].id}`;
      return events.find(
        event => event.type === 'completion' || event.type === 'cancelled',
      );
    },
    () =>
      `The task ${id} has not finished, and may still open its pull request. ${ASK_AGAIN}`,
  );
  if (end === 'stalled') {
    throw new CliError(
      EXIT.unreachable,
      `The backend that ran the task ${id} has stopped, and no other has taken it over. ${ASK_AGAIN}`,
    );
  }
  const { type, body } = end;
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
