import type { JsonObject } from '@backstage/types';
import {
  type Finding,
  errorAt,
  parseFindingsLog,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { failure, outageError, refusalError } from '../CliError';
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

/** An error that no check raised, such as the scaffolder's own, has no findings. */
function asFindings(message: string): Finding[] {
  return message.split('\n').map(line => errorAt('', 'refused', line));
}

/**
 * Runs a scaffolder template to its end, and returns its output.
 *
 * @param locate - adds the file and line to a finding about a manifest's field
 */
export async function runTemplate(
  portal: Portal,
  template: string,
  values: object,
  locate: (finding: Finding) => Finding = finding => finding,
): Promise<JsonObject> {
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

  const readEvents = (query: string): Promise<TaskEvent[]> =>
    portal.call(`${task}/events${query}`, Array.isArray);

  let after = '';
  let logged: Finding[] | undefined;
  const end = await portal.poll(
    async () => {
      const events = await readEvents(after);
      if (events.length === 0) {
        return (await hasStalled()) ? 'stalled' : undefined;
      }
      const last = events.find(
        event => event.type === 'completion' || event.type === 'cancelled',
      );
      if (last?.body.error) {
        // The scaffolder does not wait for a line to be stored, so `after` may have passed it.
        logged = (after ? await readEvents('') : events)
          .map(({ body }) => parseFindingsLog(body.message ?? ''))
          .find(Boolean);
      }
      after = `?after=${events[events.length - 1].id}`;
      return last;
    },
    () =>
      `The task ${id} has not finished, and may still open its pull request. ${ASK_AGAIN}`,
  );
  if (end === 'stalled') {
    throw outageError(
      `The backend that ran the task ${id} has stopped, and no other has taken it over. ${ASK_AGAIN}`,
    );
  }
  const { type, body } = end;
  if (type === 'cancelled') {
    throw failure(`The task ${id} was cancelled.`);
  }
  if (body.error && REFUSALS.includes(body.error.name ?? '')) {
    throw refusalError(
      (logged ?? asFindings(body.error.message)).map(finding =>
        /^(metadata|spec)\b/.test(finding.path) ? locate(finding) : finding,
      ),
    );
  }
  if (body.error || !body.output) {
    const outage = body.error?.name === 'ServiceUnavailableError';
    throw (outage ? outageError : failure)(
      body.error?.message ??
        `The task ${id} ended without a result: ${body.message}`,
      { findings: logged },
    );
  }
  return body.output;
}
