type Step = () => Promise<unknown> | void;

/** Undoes start-up steps in reverse order, once. */
export class Teardown {
  private readonly steps: Step[] = [];
  private finished?: Promise<void>;

  /** Runs `start`, and undoes whatever it got done if it fails. */
  static async onFailure<T>(
    start: (teardown: Teardown) => Promise<T>,
  ): Promise<T> {
    const teardown = new Teardown();
    try {
      return await start(teardown);
    } catch (error) {
      await teardown.run();
      throw error;
    }
  }

  add(step: Step): void {
    this.steps.unshift(step);
  }

  /** Stops `running` on teardown, and returns it. */
  adopt<T extends { stop: Step }>(running: T): T {
    this.add(() => running.stop());
    return running;
  }

  readonly run = (): Promise<void> => {
    this.finished ??= this.runSteps();
    return this.finished;
  };

  private async runSteps(): Promise<void> {
    const errors: unknown[] = [];
    for (const step of this.steps) {
      try {
        await step();
      } catch (error) {
        errors.push(error);
      }
    }
    if (errors.length > 0) {
      throw new Error(`Could not stop cleanly: ${errors.join('; ')}`);
    }
  }
}
