import type { JsonValue } from '@backstage/types';
import type { Read } from './Lookup';

/**
 * What was found out about a resource's surroundings. What could not be read is left out.
 *
 * @alpha
 */
export type Observations = Record<string, string | number | boolean>;

/**
 * A read that helps to tell why a resource is not healthy. The backend does the reading.
 *
 * @alpha
 */
export type Probe = {
  read: Read;
  /** Gets the body, or nothing for a 404. */
  observe(body: JsonValue | undefined): Observations;
};
