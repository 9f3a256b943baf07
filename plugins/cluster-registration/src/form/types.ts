import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject, JsonValue } from '@backstage/types';
import type {
  Draft,
  DraftContext,
  PathSegments,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { CheckedDraft } from './useCheckedDraft';

export type FieldProps<Value> = FieldExtensionComponentProps<Value>;

/** What an editor of a profile's `spec` gets. */
export type SpecEditorProps = {
  /** The request's spec, merged over its preset. */
  spec: JsonObject;
  onChange(spec: JsonObject): void;
  draft: CheckedDraft;
  context: DraftContext;
  /** Why a field cannot change, by its path below `spec`. */
  locked?: Record<string, string>;
  /** The same for the fields that can be edited, but not removed. */
  kept?: Record<string, string>;
  /** The spec that this one replaces. */
  previous?: JsonObject;
};

/** What the inputs under one spec share. Paths start below `spec`. */
export type SpecInputs = {
  spec: JsonObject;
  set(path: PathSegments, value: JsonValue | undefined): void;
  findings: Draft['findings'];
  /** What applies when a field is left alone, by path, where the schema does not say. */
  inherited?: Record<string, JsonValue | undefined>;
  /** The only values that the team may choose, by path. */
  offered?: Record<string, string[] | undefined>;
  /** Values to offer, by a field's whole path. */
  suggestions?: CheckedDraft['suggestions'];
} & Pick<SpecEditorProps, 'locked' | 'kept' | 'previous'>;
