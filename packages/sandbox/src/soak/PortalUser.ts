import { setTimeout as sleep } from 'node:timers/promises';
import type { Ledger } from './Ledger';

export type Answer<T> =
  | { outcome: 'done'; body: T }
  | { outcome: 'refused' | 'missing' | 'outage' | 'wrong'; message: string };

type TaskEvent = {
  id: number;
  type: string;
  body: { output?: object; error?: { name: string; message: string } };
};

type Task = { id: string; spec: { parameters: object } };

const FAILURES: Record<string, 'refused' | 'missing' | 'outage'> = {
  ConflictError: 'refused',
  NotFoundError: 'missing',
  ServiceUnavailableError: 'outage',
};

function failure(error: { name: string; message: string }): Answer<never> {
  const message = `${error.name}: ${error.message}`;
  return { outcome: FAILURES[error.name] ?? 'wrong', message };
}

/** One identity at the portal's gateway. Each method makes one attempt. */
export class PortalUser {
  constructor(
    private readonly url: string,
    private readonly token: string,
    private readonly ledger: Ledger,
    private readonly signal: AbortSignal,
  ) {}

  async call<T>(path: string, body?: object): Promise<Answer<T>> {
    try {
      const response = await fetch(`${this.url}/api${path}`, {
        method: body ? 'POST' : 'GET',
        headers: {
          authorization: `Bearer ${this.token}`,
          'content-type': 'application/json',
        },
        body: JSON.stringify(body),
        signal: AbortSignal.any([this.signal]),
      });
      const text = await response.text();
      if (response.ok) {
        return { outcome: 'done', body: JSON.parse(text) };
      }
      if (!text.startsWith('{')) {
        return { outcome: 'outage', message: `Gateway: ${text}` };
      }
      return failure(JSON.parse(text).error ?? { name: path, message: text });
    } catch (error) {
      this.signal.throwIfAborted();
      return { outcome: 'outage', message: `Gateway: ${error}` };
    }
  }

  /** @param about - text in the values that no other client's task has */
  async runTemplate<T>(
    template: string,
    values: object,
    about: string,
  ): Promise<Answer<T>> {
    const started = await this.call<{ id: string }>('/scaffolder/v2/tasks', {
      templateRef: `template:default/${template}`,
      values,
    });
    if (started.outcome === 'done') {
      return this.follow(started.body.id);
    }
    // The task may exist all the same, and must not run after its pull request was reviewed.
    const { tasks } = await this.read<{ tasks: Task[] }>(
      '/scaffolder/v2/tasks?status=open&status=processing',
    );
    for (const { id, spec } of tasks) {
      if (JSON.stringify(spec.parameters).includes(about)) {
        await this.follow(id);
      }
    }
    return started;
  }

  /** Asks until it is answered. */
  async read<T>(path: string): Promise<T> {
    for (;;) {
      const answer = await this.call<T>(path);
      if (answer.outcome === 'done') {
        return answer.body;
      }
      if (answer.outcome !== 'outage') {
        throw new Error(`${path}: ${answer.message}`);
      }
      await sleep(500);
    }
  }

  private async follow<T>(id: string): Promise<Answer<T>> {
    this.ledger.tasks.add(id);
    for (let after = 0; ; await sleep(500)) {
      const events = await this.read<TaskEvent[]>(
        `/scaffolder/v2/tasks/${id}/events?after=${after}`,
      );
      after = events.at(-1)?.id ?? after;
      if (events.some(({ type }) => type === 'recovered')) {
        this.ledger.recoveredTasks.add(id);
      }
      const end = events.find(({ type }) => type === 'completion')?.body;
      if (end) {
        return end.error
          ? failure(end.error)
          : { outcome: 'done', body: end.output as T };
      }
    }
  }
}
