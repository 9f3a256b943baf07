export type Measurement = { label: string; value: number };

/** Two measurements from one run, so that the machine's speed cancels out. */
export type Ratio = {
  title: string;
  /** Such as `ms` or `calls`. */
  unit: string;
  numerator: Measurement;
  denominator: Measurement;
  target: { atMost: number } | { atLeast: number };
};

/** The default export of each file in `benchmarks/`. It stops whatever it starts. */
export type Benchmark = () => Promise<Ratio[]>;
