export type Terminal = {
  env: Record<string, string | undefined>;
  /** Writes the result, to standard output. */
  print(text: string): void;
  /** Writes progress and problems, to standard error. */
  report(text: string): void;
};
