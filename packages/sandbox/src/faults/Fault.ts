import type { Stage } from './Stage';

/** Something that goes wrong in real fleets. It is named after the diagnosis that it should lead to. */
export type Fault = {
  /** What the sandbox does to bring it about. */
  cause: string;
  /** Whether other clusters suffer too. */
  shared?: boolean;
  /** Resolves to what mends it. */
  produce(stage: Stage): Promise<() => Promise<unknown>>;
};
