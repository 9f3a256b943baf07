import type { JsonValue } from '@backstage/types';
import type { Finding } from '../../findings/Finding';

/**
 * One GET to a system that a target names.
 *
 * @alpha
 */
export type Read = {
  /** `cluster`, `operatorCluster`, or `clusterbook/` and a provider config's name. */
  source: string;
  path: string;
};

/** What is left of a pool. */
export type Supply = {
  /** As in the claims on it. */
  what: string;
  free: number;
  /** The names that have had theirs, whether or not their status says so. */
  served: ReadonlySet<string>;
};

/** A check that needs a read from a server. The backend does the reading. */
export type Lookup = {
  /** What holds when it passes, as in "the namespace exists". */
  title: string;
  /** The field that it is about. It is skipped while that field is wrong. */
  path: string;
  reads: Read[];
  /** Gets the body of each read, or nothing for a 404. */
  evaluate(bodies: (JsonValue | undefined)[]): Finding[];
  /** What the same bodies say is left of a pool that the resource claims from. */
  supply?(bodies: (JsonValue | undefined)[]): Supply;
};

/**
 * A value to offer for a field, such as a pool with its free addresses.
 *
 * @public
 */
export type Suggestion = { value: string; note: string };

/** Values that the form can offer for a field. */
export type SuggestionSource = {
  path: string;
  read: Read;
  parse(body: JsonValue | undefined): Suggestion[];
};
