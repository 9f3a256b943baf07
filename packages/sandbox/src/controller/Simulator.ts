import { appendFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { Teardown } from '../process/Teardown';

export type Log = (message: string) => void;

export type Running = { stop(): Promise<void> };

type Launch = (log: Log, teardown: Teardown) => Promise<void> | void;

/** A stand-in for a real controller. Stop and start it to stage that controller's outage. */
export class Simulator {
  private running?: Teardown;

  constructor(
    private readonly name: string,
    private readonly logDirectory: string,
    private readonly launch: Launch,
  ) {}

  async start(): Promise<void> {
    if (this.running) {
      throw new Error(`The ${this.name} simulator is already running.`);
    }
    mkdirSync(this.logDirectory, { recursive: true });
    const file = join(this.logDirectory, `${this.name}.log`);
    const log: Log = message =>
      appendFileSync(file, `${new Date().toISOString()} ${message}\n`);
    log('Started.');
    this.running = await Teardown.onFailure(async teardown => {
      await this.launch(log, teardown);
      return teardown;
    });
  }

  async stop(): Promise<void> {
    const running = this.running;
    this.running = undefined;
    await running?.run();
  }
}
