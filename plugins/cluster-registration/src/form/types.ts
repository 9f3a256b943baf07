import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject, JsonValue } from '@backstage/types';
import type {
  Draft,
  DraftContext,
  PathSegments,
  PlanResponse,
  Schema,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type { FormEditorProps } from '../api/FormEditor';

export type CheckedDraft = Draft & Pick<PlanResponse, 'suggestions'>;

export type FieldProps<Value> = FieldExtensionComponentProps<Value>;

/** What our own editors take. */
export type SpecEditorProps = FormEditorProps & {
  draft: CheckedDraft;
  context: DraftContext;
};

/** What the inputs under one spec share. Paths start below `spec`. */
export type SpecInputs = {
  spec: JsonObject;
  specSchema: Schema;
  set(path: PathSegments, value: JsonValue | undefined): void;
  findings: Draft['findings'];
  /** What applies when a field is left alone, by path, where the schema does not say. */
  inherited?: Record<string, JsonValue | undefined>;
  /** The only values that the team may choose, by path. */
  offered?: Record<string, string[] | undefined>;
  /** Values to offer, by a field's whole path. */
  suggestions?: CheckedDraft['suggestions'];
} & Pick<SpecEditorProps, 'locked' | 'kept' | 'previous'>;
