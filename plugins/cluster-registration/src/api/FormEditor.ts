import type { JsonObject } from '@backstage/types';
import type { Draft } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import type { ProfileCode } from '@cluster-registration/backstage-plugin-cluster-registration-common/alpha';
import type { ReactNode } from 'react';

/**
 * What the inputs of a request's `spec` get, to create a resource and to change one.
 *
 * @alpha
 */
export type FormEditorProps = {
  /** The request's spec, merged over its preset. */
  spec: JsonObject;
  onChange(spec: JsonObject): void;
  /** What the request comes to. The form lists its findings beside the editor. */
  draft: Draft;
  /** Why a field cannot change, by its path below `spec`. */
  locked?: Record<string, string>;
  /** The same for the fields that can be edited, but not removed. */
  kept?: Record<string, string>;
  /** The spec that this one replaces. */
  previous?: JsonObject;
};

/**
 * What the browser needs for one profile, by its id, or for all that name some
 * `code`. The one for the id goes first.
 *
 * @alpha
 */
export type FormEditor = (
  { profile: string; code?: never } | { code: string; profile?: never }
) & {
  /** Called when such a form opens. */
  loader(): Promise<{
    /** Without one, the inputs are made from the schema. */
    Editor?: (props: FormEditorProps) => ReactNode;
    /** The code that the backend has. Without it, its findings come only with the backend's answer. */
    code?: ProfileCode;
  }>;
};
