import type { JsonObject } from '@backstage/types';

export type ResourceId = {
  group: string;
  version: string;
  kind: string;
  name: string;
  namespace: string;
};

/** A field, and the file that does something with it. */
export type FieldUse = { path: string; file: string };

/** Where a kustomization lists a patch that is meant for one resource alone. */
export type PatchPlace = {
  kustomization: string;
  field: string;
  index: number;
  /** The file that holds it, unless it is inline. */
  file?: string;
  /** The document that names the resource. Absent if a `target` does. */
  document?: JsonObject;
  target?: JsonObject;
};

/** What `kustomize build` makes of one resource, from one kustomization that nothing else includes. */
export type Build = {
  manifest: JsonObject;
  /** The file that deletes it from the output. */
  deletedBy?: string;
  /** Why the build stops. */
  failure?: { file: string; reason: string };
  /** Each id that it has had, the first one first. */
  ids: ResourceId[];
  written: FieldUse[];
  /** Written with a value that comes from elsewhere. */
  unknown: FieldUse[];
  /** Copied to other places. The path is empty if it is not known. */
  read: FieldUse[];
  /** The files that name it, and cannot be built without it. */
  neededBy: string[];
  patches: PatchPlace[];
  /** The plugins and remote components that it passes through, which could do anything. */
  opaque: string[];
};

/** One thing that a kustomization does to its resources. */
export type BuildStep = {
  file: string;
  /** Set if it concerns only resources that have, or had, this name. */
  name?: string;
  /** Replaces `manifest`, and never changes it in place. Throws where Kustomize would fail. */
  apply(build: Build): void;
};
