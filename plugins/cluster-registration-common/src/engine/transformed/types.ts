import type { Manifest } from '../manifest/types';

/** A field whose value only the tool that applies the file can tell. */
export type UnknownField = {
  path: string;
  /** A sentence without its full stop, such as "Flux fills this in from a variable". */
  cause: string;
};

/** How a file differs from what is applied. */
export type Transformation = {
  /** The document as its file has it. */
  source: Manifest;
  unknown: UnknownField[];
  /** Whether the manifest has the live resource's values in those fields. */
  resolved?: boolean;
  /** Whether a plugin could change any field. */
  opaque?: boolean;
};
