import { createHash } from 'node:crypto';

/** Choices that follow from a seed. Each user has a stream of its own, so timing does not change them. */
export class Random {
  private drawn = 0;

  constructor(
    private readonly seed: number,
    private readonly stream: string,
  ) {}

  /** A whole number from 0 to `limit - 1`. */
  below(limit: number): number {
    const digest = createHash('sha256')
      .update(`${this.seed}/${this.stream}/${this.drawn++}`)
      .digest();
    return digest.readUInt32BE() % limit;
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }
}
