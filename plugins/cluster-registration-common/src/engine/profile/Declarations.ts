import type { JsonValue } from '@backstage/types';

/**
 * What a profile says of one field. Conditions are CEL over `self`, the whole
 * manifest, and are false where they read a field that is absent.
 */
export type FieldSettings = {
  /** The form does not ask for it. */
  hidden?: boolean;
  /** The condition under which it has any effect. */
  when?: string;
  /** Written into a new manifest that leaves the field out. */
  default?: JsonValue;
  defaultExpression?: string;
  /** Why it can be neither changed, set nor removed later. */
  immutable?: string;
  /** Limits `immutable`. It sees `oldSelf` too, with its live status. */
  immutableWhen?: string;
  /** What to do in place of writing a secret here. */
  secret?: string;
  /** Completes "the team may not …", for a field that only privileged teams may set. */
  privileged?: string;
};

/** A CEL rule over the whole manifest. One that names `oldSelf` runs only on a change. */
export type ProfileRule = {
  rule: string;
  message: string;
  hint?: string;
  path?: string;
  severity?: 'error' | 'warning';
};

/** Fields whose values come from a resource of another profile. */
export type ProfileReference = {
  title: string;
  description?: string;
  profile: string;
  /** Each field of this resource, with the field of the other that fills it. */
  fill: Record<string, string>;
  when?: string;
  optional?: boolean;
  /** Offers a cluster-scoped resource also to those who may not read it. */
  shared?: boolean;
};

/** A question whose answer is which fields are set. */
export type Choice = {
  title: string;
  description?: string;
  options: { title: string; description?: string; fields?: string[] }[];
};

/** What changing a field does. Its condition sees `oldSelf` too. */
export type ChangeNote = {
  path: string;
  text: string;
  when?: string;
  /** A `destructive` one must be confirmed. */
  severity?: 'info' | 'warning' | 'destructive';
};

export type DecommissionNote = { text: string; when?: string };

/** Says that a resource becomes a cluster of Argo CD, whose Secret gets the maps under `components`. */
export type ArgoCdDeclaration = {
  /** The field with Argo CD's name for it, which must be the resource's. */
  name?: string;
  /** The field with its Secret's name. */
  secretName?: string;
  /** Where its Secret is. By default beside the resource. */
  namespace?: string;
  /** Those that its controller adds. */
  labels?: Record<string, string>;
  /** The condition under which the resource has made its Secret. By default, that it is Ready. */
  registeredWhen?: string;
};

/**
 * What a profile from configuration declares in place of code. Paths start at
 * the manifest's root, and `[*]` stands for any item or key.
 */
export type Declarations = {
  /** The name of its code, which is built in or a module's. */
  code?: string;
  /** The owners that may ask for it. By default all, or for a cluster-scoped kind the privileged ones. */
  groups?: string[];
  /** The fields that the form asks for first. */
  lead?: string[];
  fields?: Record<string, FieldSettings>;
  choices?: Choice[];
  rules?: ProfileRule[];
  references?: ProfileReference[];
  changeNotes?: ChangeNote[];
  decommissionNotes?: DecommissionNote[];
  argoCdCluster?: ArgoCdDeclaration;
};
