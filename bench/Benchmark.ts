export type Measurement = { label: string; value: number };

export type Target = { atMost: number } | { atLeast: number };

/** Two measurements from one run, so that the machine's speed cancels out. */
export type Ratio = {
  title: string;
  /** Of both measurements, such as `ms` or `calls`. */
  unit: string;
  numerator: Measurement;
  denominator: Measurement;
  target?: Target;
};

/** One measurement, where the target is no ratio or there is none. */
export type Amount = {
  title: string;
  unit: string;
  value: number;
  /** What we waited for had not happened when `value` had passed. */
  gaveUp?: boolean;
  note?: string;
  target?: Target;
};

export type Figure = Ratio | Amount;

/** Collects what has to be stopped when the benchmark ends, however it ends. */
export type OnStop = (stop: () => unknown) => void;

/** The default export of each file in `benchmarks/`. A failure keeps the figures that came before it. */
export type Benchmark = (onStop: OnStop) => AsyncIterable<Figure>;
