import type { JsonValue } from '@backstage/types';
import type { Read } from './Lookup';

/** Something that a resource can have switched on. */
export type FleetComponent = { id: string; title: string; group: string };

/** What the fleet can be filtered by, beyond what every resource has. */
export type Traits = {
  pool?: {
    name: string;
    /** Who keeps the pool, as in {@link Read.source}. */
    source: string;
    /** How many the resource holds now. */
    addresses: number;
  };
  components: FleetComponent[];
  /** Beside those of its metadata. */
  labels: Record<string, string>;
};

export type PoolSize = { name: string; free: number; total: number };

export type PoolSource = {
  read: Read;
  parse(body: JsonValue | undefined): PoolSize[];
};
